"""`movies sweep`."""

from moviesdsl.cli.commands.simulate import sweep

run = sweep
