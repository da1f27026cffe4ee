"""What the ratings and results add up to: standings, titles, points and records. No HTML."""
