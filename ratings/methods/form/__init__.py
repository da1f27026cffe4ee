"""Form: the best forecaster here, with a model for each shape of contest."""

from ratings.methods.base import Method
from ratings.methods.form.matches import MatchForm
from ratings.methods.form.races import RaceForm
from ratings.methods.form.rooms import GameForm, RoomForm

FORM_METHODS: list[type[Method]] = [RaceForm, RoomForm, GameForm, MatchForm]
