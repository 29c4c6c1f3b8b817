"""The records that all layers share: what a kata declares, value types, trials, the report and errors."""
