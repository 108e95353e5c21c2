"""A tournament of short games within one lesson. Winners meet winners, and everyone plays."""
