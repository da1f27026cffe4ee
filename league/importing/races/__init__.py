"""Reads the results of timed races."""
