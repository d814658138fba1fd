"""Reading and writing deal files."""
