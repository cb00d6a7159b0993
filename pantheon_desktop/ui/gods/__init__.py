"""Standing with the gods, and the divine procedures."""
