"""AGON D6."""
