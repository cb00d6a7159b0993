"""Clocks, the start of the contest, and the world's turn."""
