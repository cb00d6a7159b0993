"""Blocks set as PDF pages. Only this package imports reportlab."""
