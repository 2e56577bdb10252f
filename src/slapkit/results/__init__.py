"""Figures that are read from a game's log."""
