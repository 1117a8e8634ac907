"""Plain text as LaTeX that prints it, and runs none of it."""

import re
import unicodedata
from urllib.parse import quote

ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",  # which might otherwise start an optional argument
    "]": "{]}",
}
_GREEK = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon"
_MORE_GREEK = "varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
_SIGNS = "nabla partial infty le ge ne approx sim lesssim in to leftarrow lceil rceil lfloor rfloor sum int surd"
_NAMES = f"{_GREEK} {_MORE_GREEK} {_SIGNS}".split()
MATHS = {
    sign: f"\\{name}" for sign, name in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ∇∂∞≤≥≠≈∼≲∈→←⌈⌉⌊⌋∑∫√", _NAMES, strict=True)
} | {"−": "-", "ℝ": r"\mathbb{R}", "′": "{}'"}
SCRIPTS = {"<super>": "textsuperscript", "<sub>": "textsubscript"}
CHARACTER_CHECK = r"""% pdfLaTeX lacks some characters, and then asks for XeLaTeX, which has all that the font has.
\newcommand{\checkcharacter}[2]{\ifPDFTeX\ifcsname u8:\detokenize{#1}\endcsname\else
  \DeclareUnicodeCharacter{#2}{\PackageError{pushviz}{pdfLaTeX lacks U+#2, so run xelatex instead}{}}\fi\fi}"""


def escaped(text: str) -> str:
    r"""
    >>> print(escaped(r"50% of \input{x_1}, σ₂"))
    50\% of \textbackslash{}input\{x\_1\}, \ensuremath{\sigma}\textsubscript{2}
    """
    return re.sub(r"([-,])(?=\1)", r"\1{}", "".join(map(_escaped_character, text)))  # doubled, these are ligatures


def formula(latex: str) -> str:
    """Return a checked formula with its Greek letters and other signs as commands, which pdfLaTeX needs."""
    return "".join(sign if sign.isascii() else rf"\text{{{_escaped_character(sign)}}}" for sign in latex)


def escaped_address(address: str) -> str:
    r"""Return a web address for \href.

    >>> print(escaped_address("https://example.org/~a_b?c=1&d=%20#e"))
    https://example.org/\%7Ea\_b?c=1\&d=\%20\#e
    """
    return re.sub("[%#&_]", r"\\\g<0>", quote(address, safe="/:?=&#%@+,;").replace("~", "%7E"))


def character_checks(source: str) -> list[str]:
    """Return lines for a preamble, with which pdfLaTeX names any character that it lacks and says what to do."""
    signs = sorted(sign for sign in set(source) if not sign.isascii())
    return [CHARACTER_CHECK, *(rf"\checkcharacter{{{sign}}}{{{ord(sign):04X}}}" for sign in signs)] if signs else []


def _escaped_character(sign: str) -> str:
    if sign in MATHS:
        return rf"\ensuremath{{{MATHS[sign]}}}"
    if command := SCRIPTS.get(unicodedata.decomposition(sign).partition(" ")[0]):
        return rf"\{command}{{{escaped(unicodedata.normalize('NFKC', sign))}}}"
    return ESCAPES.get(sign, sign)
