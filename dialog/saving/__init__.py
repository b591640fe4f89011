"""What a turn leaves behind: the state, the transcript and what is known of the user."""
