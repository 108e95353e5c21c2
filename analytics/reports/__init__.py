"""What the pages show, read from stored summaries and reviews."""
