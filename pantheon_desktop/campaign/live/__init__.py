"""Texts that keep themselves current: live lists, embeds, and the saved views of tables."""
