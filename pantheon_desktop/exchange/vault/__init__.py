"""Markdown notes and Obsidian vaults."""
