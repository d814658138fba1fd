"""Drills on strategy and counting."""
