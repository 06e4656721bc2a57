"""Sources to documents, and documents to cards."""
