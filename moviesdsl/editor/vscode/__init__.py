"""An extension for VS Code. `extension/` holds its JavaScript, which needs no build."""
