"""Works out who each name is. Nothing here writes."""
