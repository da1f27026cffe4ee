from django.dispatch import Signal

# Sent with `league_id` once a change to a league has been committed.
league_changed = Signal()
