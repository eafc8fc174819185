"""Loose text and spreadsheets in; text and spreadsheets out."""
