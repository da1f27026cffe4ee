"""The points series that runs beside the ratings."""
