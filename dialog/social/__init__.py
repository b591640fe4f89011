"""What the greeting, persona, small-talk, memory, quiz, topic and driver skills share."""
