"""Teachers' accounts: logging in, invitations, and sharing a class."""
