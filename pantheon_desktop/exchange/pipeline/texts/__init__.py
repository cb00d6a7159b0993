"""Making another program's text ours, with its secrets kept."""
