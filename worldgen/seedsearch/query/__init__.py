"""What a search asks for, read from the user's text and checked."""
