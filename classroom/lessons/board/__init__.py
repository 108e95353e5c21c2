"""What the live board and the projector show, whether it is fetched or pushed."""
