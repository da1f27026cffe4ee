from django.dispatch import Signal

# Sent with `league_id` once a change to a league has been committed.
league_changed = Signal()

# Sent with a `season` whose settings come from a file. A receiver raises ValueError for bad ones.
season_checked = Signal()
