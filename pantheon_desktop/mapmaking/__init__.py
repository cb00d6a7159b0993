"""Seeded maps and arms. Everything here is pure: a request goes in, and places and pictures come out."""
