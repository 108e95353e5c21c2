"""What `serve` needs: a port, an address to hand out, start-up checks and a worker."""
