"""Backups, checking and purging."""
