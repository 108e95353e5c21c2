"""Exercises at the table."""
