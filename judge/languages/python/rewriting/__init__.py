"""Changes to a solution's syntax tree, so that it can be measured and watched."""
