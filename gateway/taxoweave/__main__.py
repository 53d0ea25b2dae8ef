"""`python -m taxoweave` is the `taxoweave` command."""

from taxoweave.cli import main

if __name__ == "__main__":
    main()
