"""The use cases: load, call the rules, commit, return a result. Nothing here prints."""
