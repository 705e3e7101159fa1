"""LaTeX: the prose, without displayed formulas, tables, citations or the bibliography."""

import io
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from suchas.corpus.decoding import decode
from suchas.corpus.limits import all_of
from suchas.corpus.readers import BULLET
from suchas.model.document import Columns, Document

_HEADINGS = "title part chapter section subsection subsubsection paragraph subparagraph caption".split()
_SILENT = (
    "cite citep citet citealp autocite parencite textcite ref eqref cref Cref autoref label footnote thanks url "
    "includegraphics bibliography bibliographystyle author institute email date input include vspace hspace"
).split()
_STYLES = "texttt textsf mbox enquote".split()
_NOT_PROSE = re.compile(
    r"\\begin\{((?:equation|align|eqnarray|gather|multline|displaymath|tabular[xy]?|longtable|thebibliography|verbatim"
    r"|lstlisting|minted|algorithmic|tikzpicture|comment)\*?)\}.*?\\end\{\1\}|(?<!\\)\\\[.*?\\\]|\$\$.*?\$\$",
    re.DOTALL,
)
_COMMENT = re.compile(r"(?<!\\)%.*\n[ \t]*(?=\S)|(?<!\\)%.*")


def read(stream: io.BufferedReader, columns: Columns) -> Iterator[Document]:
    source = _COMMENT.sub("", "\n".join(decode(all_of(stream)).splitlines()))
    title = re.search(r"\\title(?:\[.*?\])?\{((?:[^{}]|\{[^{}]*\})*)\}", source)
    body = source.split(r"\begin{document}", 1)[-1].partition(r"\end{document}")[0]
    blocks = re.split(r"\n\s*\n", plain(_NOT_PROSE.sub(" ", body)))
    text = "\n\n".join(re.sub(r" (?=[,.;:)])", "", " ".join(block.split())) for block in blocks)
    yield Document(text, title=" ".join(plain(title[1]).split()) if title else "")


def plain(source: str) -> str:
    parsing, converter = _tools()
    return str(converter.latex_to_text(source, latex_context=parsing))


@cache
def _tools() -> tuple[Any, Any]:
    parsing, writing = latexwalker.get_default_latex_context_db(), latex2text.get_default_latex_context_db()
    arguments = dict.fromkeys(_HEADINGS, "*[{") | dict.fromkeys(_SILENT, "*[[{") | dict.fromkeys(_STYLES, "{")
    arguments |= {"href": "{{", "textcolor": "{{"}
    parsing.add_context_category("own", [macrospec.MacroSpec(*spec) for spec in arguments.items()], prepend=True)
    texts = dict.fromkeys(_HEADINGS, "\n\n%(3)s\n\n") | dict.fromkeys([*_SILENT, "maketitle", "today"], "")
    texts |= dict.fromkeys(_STYLES, "%(1)s") | {"href": "%(2)s", "textcolor": "%(2)s", "item": f"\n\n{BULLET}"}
    macros = [latex2text.MacroTextSpec(name, text, discard=True) for name, text in texts.items()]
    blocks = [
        latex2text.EnvironmentTextSpec(n, "\n\n%(body)s\n\n")
        for n in ("itemize", "enumerate", "description", "abstract")
    ]
    writing.add_context_category("own", macros, blocks, prepend=True)
    return parsing, latex2text.LatexNodes2Text(writing)
