"""Pantheon Desktop: an offline campaign manager for tabletop game masters."""

__version__ = "0.4.1"
