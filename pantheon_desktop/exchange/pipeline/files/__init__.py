"""The files that an import reads: folders, archives, spreadsheets and pictures."""
