"""Maps and their pins."""
