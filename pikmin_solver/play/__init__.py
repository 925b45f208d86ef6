"""Playing a stage: the game so far, the keys, and hints."""
