"""Importing a class list. The reading itself is in classroom/roster/."""
