"""Rules that change an episode when it is recalled."""
