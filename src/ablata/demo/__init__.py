"""The bundled example, and the walk through it."""
