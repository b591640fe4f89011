"""An optional language model words what Segue has chosen to say, and is checked."""
