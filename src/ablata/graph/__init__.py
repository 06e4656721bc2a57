"""Cards to a typed graph, and questions about it."""
