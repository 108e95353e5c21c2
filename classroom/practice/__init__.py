"""What a student does besides their own turn: exercises and solo games."""
