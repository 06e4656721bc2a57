"""What the user names (files, folders, libraries, ids) to the papers in it."""
