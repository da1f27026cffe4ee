"""Runs `ratings.methods.forecasting` on a league's stored results, and keeps what it finds."""
