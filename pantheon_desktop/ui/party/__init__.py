"""The party's rewards and pencil marks."""
