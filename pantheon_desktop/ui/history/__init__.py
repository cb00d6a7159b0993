"""Past edits, versions and what has changed."""
