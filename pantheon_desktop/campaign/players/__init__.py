"""What players are told, and what they may change."""
