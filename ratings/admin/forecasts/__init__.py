"""Screens that say how well a league's ratings forecast its results, and tune them."""

from ratings.admin.forecasts import backtest, tuning

__all__ = ["backtest", "tuning"]
