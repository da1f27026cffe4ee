"""Works out what publishing an upload would do. Nothing here writes."""
