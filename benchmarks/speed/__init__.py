"""Speed beside the peers: `make bench DATA=folder`."""
