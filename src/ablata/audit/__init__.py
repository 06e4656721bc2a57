"""Existing results and documents to findings."""
