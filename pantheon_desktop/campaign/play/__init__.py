"""Play at the table: game sessions, adventures, fights, rolls and the gods."""
