"""Games as files: logs that replay, and scenarios that check a position."""
