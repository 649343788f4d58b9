"""The highlighted view: a summary beside its source, as HTML with no script and no outside file."""

import re
from collections.abc import Sequence
from html import escape

from ..units.layout import Unit

# Every rule is scoped, since a notebook puts the view into its own page.
STYLE = """<style>
.unitsum { font: 17px/1.6 Georgia, serif; color: #1d2127; background: #fff; max-width: 76em;
  margin: 0 auto; padding: 1em 1.25em 2em; overflow-wrap: anywhere; text-align: left; }
.unitsum h1, .unitsum h2, .unitsum .key { font-family: system-ui, sans-serif; }
.unitsum h1 { font-size: 1.2em; margin: .4em 0 .8em; }
.unitsum h2 { font-size: .8em; color: #566070; margin: 0 0 .7em; }
.unitsum p { margin: 0 0 .8em; }
.unitsum .columns { display: flex; flex-wrap: wrap; gap: 1.5em 2.5em; align-items: flex-start; }
.unitsum .summary { flex: 2 1 17em; padding: 1em 1.2em .4em; background: #fffaea;
  border-left: 4px solid #f0bc28; }
.unitsum .source { flex: 3 1 26em; padding-top: 1em; }
.unitsum .key { font-size: .75em; color: #566070; }
.unitsum .key > * { margin-right: .8em; padding: 0 .3em; white-space: nowrap; }
.unitsum mark { background: #ffe58a; color: inherit; }
.unitsum del { color: #5f6773; text-decoration: line-through #c0392b; }
.unitsum del, .unitsum .rest { background: rgb(60 130 220 / var(--salience)); }
</style>
"""
_KEY = (
    '<p class="key"><mark>chosen</mark> <del>cut from a chosen sentence</del> '
    '<span class="rest" style="--salience:.25">darker is more salient</span></p>'
)
_DARKEST = 0.35
_PARAGRAPH = re.compile(r"\n\s*\n")


def page_head(title: str) -> str:
    """Views can follow this one after another: HTML needs no closing tags at its end."""
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{escape(title)}</title>\n{STYLE}"
    )


def view(
    summary: str,
    text: str,
    units: Sequence[Unit],
    chosen: set[int],
    salience: Sequence[float],
    title: str = "",
) -> str:
    in_summary = {units[i].sentence for i in chosen}
    top = max([*salience, 1e-6])
    source, end = [], 0
    for i, unit in enumerate(units):
        gap = text[end : unit.start]
        source.append("</p>\n<p>" if end and _PARAGRAPH.search(gap) else " " * bool(gap))
        tag = "mark" if i in chosen else "del" if unit.sentence in in_summary else "span"
        rest = ' class="rest"' if tag == "span" else ""
        source.append(
            f'<{tag}{rest} style="--salience:{_DARKEST * salience[i] / top:.2f}" '
            f'title="salience {salience[i]:.2f}">{escape(text[unit.start : unit.end])}</{tag}>'
        )
        end = unit.end
    lines = "".join(f"<p>{escape(line)}</p>\n" for line in summary.splitlines())
    return (
        # The last two classes keep a notebook from setting "$5 or $6" as a formula.
        '<article class="unitsum tex2jax_ignore mathjax_ignore">\n'
        + (f"<h1>{escape(title)}</h1>\n" if title else "")
        + '<div class="columns">\n'
        f'<section class="summary"><h2>Summary, {len(summary.split()):,} words</h2>\n{lines}'
        f'</section>\n<section class="source"><h2>Source, {len(text.split()):,} words</h2>\n'
        f"{_KEY}\n<p>{''.join(source)}</p></section>\n</div>\n</article>\n"
    )
