"""Every write to a league. Each is one transaction, recorded in the history so that it can be undone."""
