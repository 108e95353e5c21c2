"""Reading class lists. Pure: no Django and no I/O."""
