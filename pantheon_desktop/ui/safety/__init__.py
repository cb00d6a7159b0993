"""Backups, checking, recovery and purging, in the window."""
