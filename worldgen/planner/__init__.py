"""What a player asks of one world about where things are."""
