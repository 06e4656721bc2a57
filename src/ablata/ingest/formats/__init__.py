"""Each format of a paper to one Document."""
