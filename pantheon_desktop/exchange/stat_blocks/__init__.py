"""Creatures from other programs’ stat blocks, and from stat blocks as books print them."""
