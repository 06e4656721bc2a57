"""The graph's gaps to testable ideas."""
