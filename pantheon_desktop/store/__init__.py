"""All SQL: the campaign file, its journal and its queries."""
