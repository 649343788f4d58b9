"""The safe scheme: sentences whose optional parts can go without changing what was said."""
