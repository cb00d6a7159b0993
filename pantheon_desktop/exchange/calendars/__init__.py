"""Calendars and their events, from Calendarium and Fantasy Calendar, and dates in front matter."""
