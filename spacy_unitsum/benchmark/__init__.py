"""Speed and memory, measured beside other summarizers and at the limits of size."""
