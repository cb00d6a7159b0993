"""Azgaar's Fantasy Map Generator."""
