"""LaTeX source: the prose, without the preamble, comments, equations and figures."""

import re
from collections.abc import Iterator

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from corpora.decoding import check_length
from corpora.documents import Document
from corpora.formats.draft import Look, Paragraph, Role, assemble

# Noncharacters, which carry the structure through the conversion to text.
_HEADING, _QUOTE, _END_QUOTE, _NOTE, _END_NOTE = "\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5"
_SECTIONS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph")
_CITATIONS = ("cite", "citep", "citet", "parencite", "textcite", "autocite", "footcite")
_REFERENCES = ("ref", "eqref", "cref", "autoref", "bibliographystyle", "addbibresource")
_LAYOUT = ("pagestyle", "thispagestyle", "includegraphics", "input", "include")
_SETTINGS = ("setlength", "setcounter", "addtocounter")
_SETTING = ("hypersetup", "pagenumbering", "linespread", "setstretch", "geometry", "nocite")

# Each macro with its arguments, and what it turns into.
_MACROS = {
    **dict.fromkeys(_SECTIONS, ("*[{", f"\n\n{_HEADING}%(3)s\n\n")),
    **dict.fromkeys(_REFERENCES + _LAYOUT, ("*[[{", "")),
    **dict.fromkeys(_CITATIONS, ("*[[{", "[%(4)s]")),
    "maketitle": ("", ""),
    **dict.fromkeys(_SETTING, ("{", "")),
    **dict.fromkeys(_SETTINGS, ("{{", "")),
    "addcontentsline": ("{{{", ""),
    **dict.fromkeys(("footnote", "footnotetext", "endnote"), ("[{", f"{_NOTE}%(2)s{_END_NOTE}")),
    **dict.fromkeys(("parbox", "foreignlanguage", "hypertarget", "hyperlink"), ("[{{", "%(3)s")),
    **dict.fromkeys(("makebox", "framebox", "hyperref"), ("[[{", "%(3)s")),
    **dict.fromkeys(("textquote", "say"), ("[{", "“%(2)s”")),
    "blockquote": ("[[{", f"\n\n{_QUOTE}%(3)s %(1)s\n\n{_END_QUOTE}"),
    "epigraph": ("{{", f"\n\n{_QUOTE}%(1)s %(2)s\n\n{_END_QUOTE}"),
    "href": ("{{", "%(2)s"),
    "url": ("{", "%(1)s"),
    "enquote": ("{", "“%(1)s”"),
    "caption": ("*[{", "\n\n%(3)s\n\n"),
    "item": ("[", "\n\n%(1)s "),
    "bibitem": ("[{", "\n\n"),
    "par": ("", "\n\n"),
    **dict.fromkeys(("texttt", "textsf", "textup", "textmd", "mbox"), ("{", "%(1)s")),
}
_ENVIRONMENTS = {
    **dict.fromkeys(("quote", "quotation", "displayquote"), f"\n\n{_QUOTE}%s\n\n{_END_QUOTE}"),
    **dict.fromkeys(("comment", "tikzpicture"), " "),
    "thebibliography": f"\n\n{_HEADING}References\n\n%s",
}
_ARGUMENTS = {"minipage": "[{", "multicols": "{", "wrapfigure": "[{{", "spacing": "{"}
_ARGUMENTS |= {"longtable": "[{", "tabularx": "{{"}

# In addresses and verbatim text, TeX's special characters are ordinary ones.
_SPECIALS = "\\{}%$&#~"
_STAND_INS = "".join(chr(0xFDE0 + number) for number in range(len(_SPECIALS)))
_SCANNED = re.compile(
    r"(?P<command>\\(?:url|href|nolinkurl|path))\s*\{(?P<address>[^{}]*)\}"
    r"|\\(?:verb\*?|url|path|lstinline(?:\[[^]\n]*\])?|mintinline\{\w+\})"
    r"(?:\{(?P<braced>[^}\n]*)\}|(?P<fence>[^\w\s])(?P<inline>[^\n]*?)(?P=fence))"
    r"|\\begin\{(?P<kind>[vV]erbatim\*?|lstlisting|minted)\}(?P<block>.*?)(?:\\end\{(?P=kind)\}|\Z)"
    r"|(?P<comment>%[^\n]*)|\\iffalse\b(?P<skipped>.*?)(?:\\fi\b|\\else\b|\Z)"
    # An equation ends with its paragraph at the latest, so a lone dollar is a price.
    r"|\\.|\$\$|\$(?>(?:[^$\\\n%]|\\.|%[^\n]*|\n(?![ \t]*\n))+)\$|(?P<dollar>\$)",
    re.S,
)


def read(source: str) -> Document:
    source = _SCANNED.sub(_defused, source)
    preamble, *body = re.split(r"(?m)^[^%\n]*?\\begin\{document\}", source, maxsplit=1)
    prose = body[0].partition("\\end{document}")[0] if body else preamble
    check_length(len(prose))
    return assemble(_paragraphs(_to_text(prose).translate(str.maketrans(_STAND_INS, _SPECIALS))))


def _defused(found: re.Match[str]) -> str:
    """Without what the parser would take for a comment, an equation or a group."""
    if found["comment"]:
        return "%"
    if found["skipped"] is not None or found["kind"] in ("lstlisting", "minted"):
        return " "
    hide = str.maketrans(_SPECIALS, _STAND_INS)
    if found["command"]:
        address = re.sub(r"\\([%#&_])", r"\1", found["address"])
        return f"{found['command']}{{{address.translate(hide)}}}"
    literal = found["braced"] or found["inline"] or found["block"] or found["dollar"]
    return literal.translate(hide) if literal else found[0]


def _to_text(source: str) -> str:
    syntax = latexwalker.get_default_latex_context_db()
    macros = [MacroSpec(name, arguments) for name, (arguments, _) in _MACROS.items()]
    environments = [EnvironmentSpec(*item) for item in _ARGUMENTS.items()]
    syntax.add_context_category("prose", prepend=True, macros=macros, environments=environments)
    meaning = latex2text.get_default_latex_context_db()
    meaning.add_context_category(
        "prose",
        prepend=True,
        macros=[latex2text.MacroTextSpec(name, text) for name, (_, text) in _MACROS.items()],
        environments=[latex2text.EnvironmentTextSpec(*item) for item in _ENVIRONMENTS.items()],
    )
    converter = latex2text.LatexNodes2Text(meaning, math_mode="remove", strict_latex_spaces=True)
    return str(converter.latex_to_text(source, latex_context=syntax))


def _paragraphs(text: str) -> Iterator[Paragraph]:
    note = re.compile(f"{_NOTE}([^{_NOTE}{_END_NOTE}]*){_END_NOTE}")
    text = note.sub(lambda found: found[0].replace("\n", " "), text)
    quotes = 0
    for block in re.split(r"\n\s*\n", text):
        quotes += block.count(_QUOTE) - block.count(_END_QUOTE)
        role: Role = "heading" if _HEADING in block else "quote" if quotes > 0 else "body"
        paragraph, notes = Paragraph(role), []
        for number, words in enumerate(note.split(block)):
            run = re.sub(r"\s+", " ", re.sub(f"[{_HEADING}-{_END_NOTE}]", "", words))
            if number % 2:
                notes.append(Paragraph(runs=[(run, Look())], note=object()))
                paragraph.cite(notes[-1].note)
            else:
                paragraph.add(run, Look())
        yield from (paragraph, *notes)
