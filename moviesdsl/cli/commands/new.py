"""`movies new`."""

from moviesdsl.cli.commands.rules import new

run = new
