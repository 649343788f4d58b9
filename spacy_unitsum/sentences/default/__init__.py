"""The default method: layout rules, and a small network for what they leave open."""
