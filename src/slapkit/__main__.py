"""Lets `python -m slapkit` run the command."""

from slapkit.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
