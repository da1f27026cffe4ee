"""The ranked list: its filters, its table and its page."""
