"""Tables in play: held in memory, stored move by move, and played by computers."""
