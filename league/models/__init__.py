from league.models.history import Change
from league.models.leagues import Category, League, Logo, Season
from league.models.people import (
    Champion,
    Club,
    ClubAlias,
    Competitor,
    CompetitorAlias,
    DistinctClubs,
    DistinctCompetitors,
    Entry,
)
from league.models.results import Contest, Event, Result
from league.models.uploads import SavedLayout, Upload, UploadFile

__all__ = [
    "Category",
    "Champion",
    "Change",
    "Club",
    "ClubAlias",
    "Competitor",
    "CompetitorAlias",
    "Contest",
    "DistinctClubs",
    "DistinctCompetitors",
    "Entry",
    "Event",
    "League",
    "Logo",
    "Result",
    "SavedLayout",
    "Season",
    "Upload",
    "UploadFile",
]
