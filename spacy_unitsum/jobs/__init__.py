"""Summarizing files: reading them, running pipelines on them, and writing what can be resumed."""
