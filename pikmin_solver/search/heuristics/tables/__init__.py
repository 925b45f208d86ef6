"""Filling the tables of groups. Start with builder.py."""
