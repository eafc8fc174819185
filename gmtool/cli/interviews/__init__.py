"""Commands that ask for what was left out. The lock is never held during a question."""
