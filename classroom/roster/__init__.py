"""Reading class lists. Pure: no Django, no clock and no I/O."""
