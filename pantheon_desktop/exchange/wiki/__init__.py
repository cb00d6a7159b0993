"""The players' wiki: web pages that open from a folder."""
