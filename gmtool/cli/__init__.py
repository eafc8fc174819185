"""The commands, the wizard and the table prompt."""
