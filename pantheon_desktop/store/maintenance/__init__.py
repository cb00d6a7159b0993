"""Backups, checking, salvage and purging."""
