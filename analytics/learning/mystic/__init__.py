"""What Mystic Codes shows of a student's arithmetic and deduction."""
