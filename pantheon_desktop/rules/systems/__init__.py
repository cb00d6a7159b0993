"""The games, each whole in one folder."""
