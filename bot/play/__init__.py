"""What an action works with, in any game: the request at its table, and the game's outline."""
