"""Reading a whole school's list: its classes, their teachers and their students."""
