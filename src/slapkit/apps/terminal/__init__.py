"""`slapkit play`: a game against bots, in a terminal. It needs the extra `terminal`."""
