"""A terminal game against bots. Start it with `python -m examples.terminal`."""
