"""Records, sheet definitions and errors: the words that every other package shares."""
