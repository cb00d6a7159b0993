"""The maps of Obsidian's Leaflet plugin."""
