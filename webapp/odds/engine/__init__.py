"""The array work behind the exact values."""
