"""Random tables as people type them."""
