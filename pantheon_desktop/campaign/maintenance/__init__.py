"""Backing up, checking, rescuing and purging a campaign."""
