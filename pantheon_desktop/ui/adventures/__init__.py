"""Adventures, scenes and random tables."""
