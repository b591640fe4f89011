"""What draws on more than one story: periods, timelines, briefings, connections and likenesses."""
