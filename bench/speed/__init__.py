"""What a move costs, and how a whole school fares."""
