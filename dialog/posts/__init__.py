"""Finding posts and saying them fairly, for the skills that tell them."""
