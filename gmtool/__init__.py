"""A game master's assistant for SuperFudge and Labyrinth Lord. The Python API is gmtool.core."""

__version__ = "1.0.0"
