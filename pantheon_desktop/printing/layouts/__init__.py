"""Records turned into neutral blocks for one audience."""
