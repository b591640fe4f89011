"""The whole graph in a file: backups, and exports for other tools."""
