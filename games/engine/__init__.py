"""The rules and the referee: standard library only, with no clock, randomness or I/O."""
