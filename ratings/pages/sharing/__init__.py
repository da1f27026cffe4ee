"""Downloads, feeds and the embedded leaderboard."""
