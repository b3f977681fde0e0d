"""The language server: `server` speaks to the editor, and `requests` works out the answers."""
