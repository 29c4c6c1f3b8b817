"""From a Python file as people write it, to the statements to run and the function to call."""
