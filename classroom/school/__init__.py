"""What holds for the whole school."""
