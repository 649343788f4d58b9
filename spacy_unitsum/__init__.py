"""Extractive summaries for spaCy."""
