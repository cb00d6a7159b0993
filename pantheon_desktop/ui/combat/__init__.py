"""The combat tracker, and encounters."""
