"""What a student is told about their own play. It only reads."""
