"""What large inputs show: the stack and growth verdicts."""
