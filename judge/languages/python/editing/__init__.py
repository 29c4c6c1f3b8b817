"""The edits that are tried on a Python solution. Each changes the text itself, so layout and comments stay."""
