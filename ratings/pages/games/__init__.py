"""Pages for team games, and the tools that play ratings off against each other in any league."""
