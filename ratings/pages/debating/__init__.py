"""The pages of a debating league."""
