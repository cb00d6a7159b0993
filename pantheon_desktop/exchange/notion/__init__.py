"""Notion’s exports, as Markdown and CSV or as HTML."""
