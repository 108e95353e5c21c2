"""What the views of every feature share."""
