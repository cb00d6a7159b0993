"""The manual, the rules reference and house rules."""
