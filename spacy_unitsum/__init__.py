"""Extractive summaries for spaCy: text, sentences, units, scores, summary."""

import sys
from pathlib import Path

from .loading import add_to, load, load_senter

__all__ = ["add_to", "load", "load_senter"]

# Importing the package gives Docs their extensions, so that saved ones can be read with no
# pipeline. That loads spaCy, which takes seconds, so the command does it only when it has work.
if Path(sys.argv[0]).stem != "unitsum":
    from .summary import document  # noqa: F401
