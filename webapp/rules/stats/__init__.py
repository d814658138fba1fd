"""Histograms and grade books."""
