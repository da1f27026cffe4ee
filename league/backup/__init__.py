"""One file that holds the whole site, and that any later version can restore on either database."""
