"""Forecasts that a club can check: backtests, tuning, predicted times and title chances."""
