"""What every layer uses: messages, limits, kinds of value, files, amounts and statistics."""
