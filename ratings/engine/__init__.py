"""Turns stored results into stored ratings."""
