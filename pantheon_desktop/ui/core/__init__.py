"""What every feature builds on: the bridge to the campaign, commands and pages."""
