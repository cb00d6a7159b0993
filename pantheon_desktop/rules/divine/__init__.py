"""Standing with the gods, on top of any system."""
