"""Which layouts there are, and which records go into each."""
