"""Reports as CSV and xlsx."""
