"""Scores to a selection, a selection to text."""
