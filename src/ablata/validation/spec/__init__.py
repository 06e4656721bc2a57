"""What a study's file says: its keys, its placeholders, and the command of each arm."""
