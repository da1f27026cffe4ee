"""Generated leagues for the demo. Every name and result is invented."""
