"""Portable Bridge Notation, version 2.1."""
