"""A multiplayer game in the browser. Start it with `python -m examples.online`."""
