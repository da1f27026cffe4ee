"""Pages for leagues of matches between a home team and an away team."""
