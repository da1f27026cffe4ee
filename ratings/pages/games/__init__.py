"""Pages for leagues of team games."""
