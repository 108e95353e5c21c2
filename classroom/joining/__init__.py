"""How a student gets into a lesson: codes, join requests, and signing in."""
