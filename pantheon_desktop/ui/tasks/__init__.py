"""Work in another process or on a thread."""
