"""Import and export, a module per format."""
