"""Typed numbers and choices, money, and helpers for sentences."""
