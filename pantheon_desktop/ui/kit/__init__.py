"""The theme and the general widgets. None of them knows a campaign."""
