"""Which references are one paper, and which names are one method."""
