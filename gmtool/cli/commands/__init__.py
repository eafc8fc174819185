"""The Typer commands. Each parses, calls a use case, and hands the result to a view."""
