"""Readers of published corpora, and their conversion to training data."""
