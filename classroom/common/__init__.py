"""What the actions and queries of every feature share."""
