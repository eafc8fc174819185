"""One completer, for the table prompt and for bash, zsh and fish."""
