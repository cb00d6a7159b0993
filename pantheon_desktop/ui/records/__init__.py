"""Listing, organising and trashing records of any kind."""
