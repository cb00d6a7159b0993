"""A whole campaign as JSON."""
