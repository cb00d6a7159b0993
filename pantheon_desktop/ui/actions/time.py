"""The calendar and the past."""
