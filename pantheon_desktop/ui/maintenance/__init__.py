"""Backups, checking, recovery and purging."""
