"""The read-only JSON API. It gives what the pages give, by calling the same code."""
