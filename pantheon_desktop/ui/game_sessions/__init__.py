"""Game sessions and their log."""
