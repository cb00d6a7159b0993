"""Pantheon, the d6 game by rossatdi."""
