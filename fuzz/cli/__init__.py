"""The command line. Each command is a function; `main` lists them."""
