"""Classes, their students, and login cards."""
