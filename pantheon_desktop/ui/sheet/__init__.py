"""The sheet editor: widgets built from a sheet definition."""
