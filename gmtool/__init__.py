"""A game master's assistant for SuperFudge, Fudge and Labyrinth Lord. Its API is gmtool.core."""

__version__ = "1.2.0"
