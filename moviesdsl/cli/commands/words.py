"""`movies words`."""

from moviesdsl.cli.commands.rules import words

run = words
