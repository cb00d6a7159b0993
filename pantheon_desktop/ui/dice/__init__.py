"""The dice dock."""
