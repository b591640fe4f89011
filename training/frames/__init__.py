"""Training the model that reads a turn as a frame."""
