"""Records to plots and pages."""
