"""Measurements of each stage against labelled data."""
