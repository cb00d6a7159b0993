"""What an export is made from, and where it is written."""
