"""The contest between two teams of gods, as pure rules."""
