"""The page from which an evening is run."""
