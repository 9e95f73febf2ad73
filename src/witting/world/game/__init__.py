"""Games: a player's moves, and the rules by which a world is won and lost."""
