"""Importing and exporting, in the window."""
