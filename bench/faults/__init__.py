"""A class plays on while its servers, its database and its devices fail."""
