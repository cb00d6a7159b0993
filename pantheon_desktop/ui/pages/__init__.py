"""What a tab can show."""
