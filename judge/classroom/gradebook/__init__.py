"""Reads the export of a Canvas or Moodle gradebook, and fills a copy of it."""
