"""The campaign folder: reading, validating, locking and the journal."""
