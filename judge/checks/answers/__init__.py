"""Is the solution right? The cases, properties of many answers, the random search, and shrinking."""
