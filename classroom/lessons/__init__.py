"""Running a lesson: its set-up, its clock, the live board, and who sits where."""
