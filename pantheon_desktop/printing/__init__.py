"""Documents set as PDF pages."""
