"""What ratings add to the organiser's desk. Importing a module registers its screens."""

from ratings.admin import closing, forecasts, rules, status

__all__ = ["closing", "forecasts", "rules", "status"]
