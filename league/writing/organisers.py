"""Who runs a league. It is noted in the history, but access is never given back by an undo."""

from django.contrib.auth.models import AbstractBaseUser

from league.models import League
from league.writing.journal import User, recording


def add_organiser(league: League, account: AbstractBaseUser, *, user: User = None) -> None:
    with recording(league, user=user, summary=f"Made {account} an organiser", undoable=False) as change:
        league.organisers.add(account.pk)
        change.announce()


def remove_organiser(league: League, account: AbstractBaseUser, *, user: User = None) -> None:
    with recording(league, user=user, summary=f"Removed organiser {account}", undoable=False) as change:
        league.organisers.remove(account.pk)
        change.announce()
