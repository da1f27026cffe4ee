"""The pages of hill climbs and time trials."""
