"""Why did it fail? State between calls, and the named mistakes."""
