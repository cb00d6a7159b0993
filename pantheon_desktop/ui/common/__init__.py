"""Widgets and dialogs that know the campaign, and that several features use."""
