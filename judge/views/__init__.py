"""A report as people and programs read it. Views compute nothing."""
