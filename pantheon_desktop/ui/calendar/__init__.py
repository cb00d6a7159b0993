"""The calendar and the timeline."""
