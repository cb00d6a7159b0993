"""The Markdown dialect: links, secrets and read-aloud boxes."""
