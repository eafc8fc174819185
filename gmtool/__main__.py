"""Lets `python -m gmtool` stand in for the installed command."""

from gmtool.cli.main import main

main()
