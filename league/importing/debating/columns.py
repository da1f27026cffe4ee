"""The columns of a debating sheet, and of the tables copied from Tabbycat's pages."""

from collections.abc import Set

from league.importing.cells import cell_flag
from league.importing.debating.rooms import Speaker
from league.importing.debating.rounds import round_name
from league.importing.debating.words import categories
from league.importing.grouping import DATE, NAME_PARTS, SEASON
from league.importing.sheets import Row
from league.importing.tables import Role, Table, Vocabulary

TEMPLATE = (
    ("Tournament", "Date", "Round", "Room", "Position", "Team", "Speaker 1", "Speaker 2", "Place"),
    ("Spring Open", "2025-03-08", "Round 1", "Library", "OG", "Ashby A", "Imogen Platt", "Farid Osei", "2"),
    ("Spring Open", "2025-03-08", "Round 1", "Library", "OO", "Ashby B", "Wendy Lau", "Oskar Brandt", "1"),
    ("Spring Open", "2025-03-08", "Round 1", "Library", "CG", "Kelder A", "Priya Nair", "Tom Keogh", "4"),
    ("Spring Open", "2025-03-08", "Round 1", "Library", "CO", "Kelder B", "Ada Moss", "Luis Ferro", "3"),
)

_TICKED_CATEGORIES = ("ESL", "EFL", "Novice")
_SPEAKER = "(?:speaker|debater|member)"
_ROLES = (
    Role("event", "Tournament", "tournament(?:name)? event(?:name)? competition"),
    DATE,
    SEASON,
    Role("round", "Round", "round(?:name|no|number)? rd stage"),
    Role("room", "Room", "room(?:name|no|number)? debate(?:id|no|number)? contest venue"),
    Role("position", "Position", "position side pos bench"),
    Role("team", "Team", "team(?:name)?"),
    Role(
        "speaker",
        "Speaker",
        rf"{_SPEAKER}(?:\d|[a-d]|one|two|three)?(?:name)? (?:full)?name\d? "
        rf"(?:1st|2nd|3rd|first|second|third|reply){_SPEAKER}",
        repeats=True,
    ),
    Role("speakers", "Speakers, in one cell", f"{_SPEAKER}s names"),
    *NAME_PARTS,
    Role("place", "Place (1 is best)", "place (?:team)?rank(?:ing)? result placing outcome"),
    Role("points", "Points (most is best)", "teampoints points pts score"),
    Role("club", "Institution", "institution university school club society"),
    Role("region", "Region", "region"),
    Role("category", "Categories", "(?:speaker)?categor(?:y|ies) language(?:status)?", repeats=True),
    *(Role(name, f"{name}, as yes or no", name.lower()) for name in _TICKED_CATEGORIES),
    Role("number", "Membership number", "(?:membership|member|student)(?:number|no|id)"),
    Role(
        "draw", "A team in the draw", "og oo cg co aff(?:irmative)? neg(?:ative)? gov opp prop", repeats=True
    ),
    Role("tab", "A round of the tab", r"r\d\d?[ab]?", repeats=True),
    Role("judges_list", "Marks a list of judges", "adjcore independent"),
)


def is_plain_sheet(roles: Set[str]) -> bool:
    named = {"speaker", "speakers"} & roles or {"first", "last"} <= roles
    return bool(named and {"place", "points"} & roles) and "tab" not in roles


def _enough(roles: Set[str]) -> bool:
    copied = "team" in roles and bool({"place", "speaker", "tab"} & roles) and "round" not in roles
    return is_plain_sheet(roles) or copied or {"draw", "room"} <= roles or {"judges_list", "speaker"} <= roles


VOCABULARY = Vocabulary(_ROLES, _enough, "a speaker column, and a place or points column")


def speaker_on(table: Table, row: Row, name: str) -> Speaker:
    """A speaker with the institution and categories that their row gives."""
    stated = table.texts(row, "category")
    stated += [
        tick for tick in _TICKED_CATEGORIES if table.has(tick) and _is_ticked(table.text(row, tick), tick)
    ]
    club = table.text(row, "club") if table.has("club") else None
    return Speaker(
        table.origin(row),
        name,
        club,
        table.text(row, "region"),
        categories(";".join(stated)),
        table.text(row, "number"),
    )


def tab_rounds(table: Table) -> list[str]:
    """The rounds that a team tab or speaker tab has columns for."""
    return [round_name(table.headers[index]) for index in table.roles.get("tab", ())]


def _is_ticked(text: str, category: str) -> bool:
    return bool(cell_flag(text)) or text.casefold() == category.casefold()
