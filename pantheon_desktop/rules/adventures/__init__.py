"""Making up an adventure, as a pure function of editable tables and of what a campaign holds."""
