"""Sentences to clause units, from benepar's trees."""
