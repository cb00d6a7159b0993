"""Running a query: where a field lies, what a condition means, and the SQL."""
