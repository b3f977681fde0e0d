"""A report as one web page that needs nothing else, made from the figures that `--json` prints."""
