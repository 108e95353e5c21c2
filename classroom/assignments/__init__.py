"""Work that is set for students with a due date, and checks."""
