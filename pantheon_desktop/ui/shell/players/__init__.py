"""The window that is turned to the players."""
