"""The student's page, which holds the lobby, the table and practice."""
