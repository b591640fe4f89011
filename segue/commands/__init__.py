"""What each command does. Imported only when it runs, so that `--help` is quick."""
