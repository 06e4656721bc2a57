"""The records that pass between the parts. Imports nothing else of ours."""
