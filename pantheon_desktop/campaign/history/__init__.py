"""The campaign's past: versions, differences and "as of"."""
