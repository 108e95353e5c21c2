"""The end of the year: archiving classes, and moving their students up."""
