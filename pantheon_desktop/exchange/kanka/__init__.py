"""Kanka's campaign export, in JSON."""
