"""`movies resume`."""

from moviesdsl.cli.commands.play import resume

run = resume
