"""Maps and relations."""
