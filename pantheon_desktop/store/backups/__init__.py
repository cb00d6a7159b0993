"""Backups: verified copies of a campaign file, whose they are, and which to keep."""
