"""What is built on judging: comparisons, traces, and checks of a kata itself."""
