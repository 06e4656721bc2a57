"""Studies to verdicts."""
