"""The sheet designer."""
