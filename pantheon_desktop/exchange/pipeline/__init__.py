"""What every import and export shares, whatever its format."""
