"""LaTeX source to a Document."""
