"""Matching what was read with the campaign's records, and applying the result."""
