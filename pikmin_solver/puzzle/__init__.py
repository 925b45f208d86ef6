"""Tiles, boards, moves and the rules of one press."""
