"""Words and pictures for what happens in a game."""
