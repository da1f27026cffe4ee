"""The baseline: a leaderboard as django-tables2's tutorial would build it, in a project of its own."""
