"""`python -m sentsim_core` is the `sentsim` command."""

from sentsim_core.cli import main

if __name__ == "__main__":
    main()
