"""What several commands share: options, the choice of a world, printing and progress."""
