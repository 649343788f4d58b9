"""Users' files as text: single documents, and collections with a text in each record."""
