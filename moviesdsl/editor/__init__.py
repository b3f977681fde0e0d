"""What editors use: the language server, and the extension for VS Code."""
