"""A link with which somebody runs one class for one day, and sees no reports."""
