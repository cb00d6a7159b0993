"""Import and export: one pipeline, and a folder for each format."""
