"""The world: its calendar, maps, factions, generators and samples."""
