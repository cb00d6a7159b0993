"""What players may know: the filter, and the views that are built with it."""
