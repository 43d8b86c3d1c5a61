"""`python -m kerasfuzz`, the same as the `kerasfuzz` command."""

from kerasfuzz.fuzz.cli.main import main

if __name__ == "__main__":
    main()
