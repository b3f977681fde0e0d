"""The `movies` command. Holds all use of Typer, Rich and the terminal."""
