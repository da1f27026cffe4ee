"""What the ratings and results add up to: standings, titles, points, records and careers. No HTML."""
