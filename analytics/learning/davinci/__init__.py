"""What Da Vinci Code shows of a student's deduction."""
