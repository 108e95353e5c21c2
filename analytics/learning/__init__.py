"""What verdicts say about a student. Pure: no Django and no I/O."""
