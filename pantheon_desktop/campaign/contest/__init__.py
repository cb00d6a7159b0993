"""The contest in a campaign: where it is kept, and the heroes’ part in it."""
