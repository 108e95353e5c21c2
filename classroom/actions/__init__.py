"""Every write, named by its verb. Views and sockets change data only through these."""
