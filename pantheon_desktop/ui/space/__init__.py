"""Maps and relations on screen."""
