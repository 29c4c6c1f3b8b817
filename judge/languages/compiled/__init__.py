"""Java, C++ and C submissions."""
