"""Web pages, as Google Docs, OneNote and Word save them, and any document that has been made one."""
