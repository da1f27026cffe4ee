"""Courses, their records, and riders' bests."""
