"""Editing and showing Markdown."""
