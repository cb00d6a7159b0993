"""Word documents, which are made HTML and read as that."""
