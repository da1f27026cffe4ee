"""The screens that take a sheet from a file to published results."""
