"""The kinds of puzzle. Pure: each is made and checked with its game's solver."""
