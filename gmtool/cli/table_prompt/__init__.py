"""The table prompt: every command, without the `gmtool`."""
