"""The code that runs beside the submission. It imports the standard library and itself, nothing else."""
