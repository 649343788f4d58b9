"""`python -m spacy_unitsum` is the `unitsum` command."""

from .cli import main

if __name__ == "__main__":
    main()
