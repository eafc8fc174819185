"""The wizard behind a bare `create` and `edit NAME`."""
