"""`movies compare`."""

from moviesdsl.cli.commands.simulate import compare

run = compare
