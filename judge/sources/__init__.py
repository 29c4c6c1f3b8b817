"""From a file as people save it to source text and an entry point."""
