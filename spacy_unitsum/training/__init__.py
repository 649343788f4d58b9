"""Training runs that show progress and resume, and the assembly of their results."""
