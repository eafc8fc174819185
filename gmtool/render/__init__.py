"""Results as Rich output, HTML or JSON."""
