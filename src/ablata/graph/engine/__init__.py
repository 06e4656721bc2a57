"""The graph inside a database: its tables, its loading, and the running of a user's query."""
