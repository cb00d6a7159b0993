"""Making characters, nations and worlds."""
