"""Help for someone who practises: hints and mock interviews."""
