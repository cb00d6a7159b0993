"""Attached files: attaching them, their page, and the PDF reader."""
