"""Title chances, predicted times and handicaps."""
