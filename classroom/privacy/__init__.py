"""Exporting, erasing, and how long data is kept."""
