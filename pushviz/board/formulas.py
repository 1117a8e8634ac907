"""LaTeX formulas as MathML. A formula may come from a stranger's lesson, so it can use only the commands listed here.

Each of them only typesets, and both pdfLaTeX and the converter to MathML know it.
"""

import re
from functools import lru_cache
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

from pushviz.errors import InputError

MAX_LENGTH, MAX_DEPTH = 1000, 20
INVALID = "It is not valid LaTeX. A command may lack its argument, or a \\left its \\right."
SYMBOLS = r"""
alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho varrho sigma
varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega
aleph ell hbar imath jmath infty nabla partial emptyset varnothing forall exists nexists neg top bot prime angle Re Im
sharp flat dagger square triangle checkmark cdots ldots dots vdots ddots backslash
pm mp times div cdot circ bullet ast star oplus otimes odot ominus cap cup sqcup vee wedge land lor setminus
le leq ge geq ne neq ll gg leqslant geqslant lesssim gtrsim approx sim simeq cong equiv asymp propto doteq triangleq
prec succ preceq succeq in notin ni subset subseteq subsetneq supset supseteq perp parallel mid nmid colon not
to gets mapsto longmapsto leftarrow rightarrow leftrightarrow Leftarrow Rightarrow Leftrightarrow longleftarrow
longrightarrow Longleftarrow Longrightarrow Longleftrightarrow implies iff uparrow downarrow nearrow searrow
hookrightarrow rightharpoonup rightsquigarrow
sum prod coprod int iint iiint oint bigcap bigcup bigoplus bigotimes bigvee bigwedge
arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd inf ker lg lim liminf limsup ln log max min Pr sec
sin sinh sup tan tanh bmod
langle rangle lceil rceil lfloor rfloor lbrace rbrace lvert rvert lVert rVert vert Vert
quad qquad displaystyle textstyle scriptstyle
""".split()  # noqa: SIM905
WITH_ONE_ARGUMENT = """
sqrt hat widehat tilde widetilde bar overline underline vec dot ddot check breve overrightarrow overbrace underbrace
mathbb mathbf mathcal mathfrak mathit mathrm mathsf mathtt boldsymbol operatorname boxed phantom pmod substack
xrightarrow xleftarrow
""".split()  # noqa: SIM905
WITH_TWO_ARGUMENTS = ["frac", "dfrac", "tfrac", "binom", "overset", "underset", "stackrel"]
TEXTS = ["text", "textrm", "textbf", "textit"]
SIZES = [
    "left",
    "middle",
    "right",
    "limits",
    *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")),
]
ENVIRONMENTS = ["aligned", "cases", "matrix", "pmatrix", "bmatrix", "vmatrix"]
COMMANDS = {*SYMBOLS, *WITH_ONE_ARGUMENT, *WITH_TWO_ARGUMENTS, *TEXTS, *SIZES, *",:;! {}|#%&_\\"}

_TOKEN = re.compile(r"\\(begin|end) ?\{([^{}]*)\}|\\([a-zA-Z]+|.?)|\^\^|.")
_PLAIN_TEXT = re.compile(r" ?\{([^\\{}^_&<>]|\\[#%&_ ])*\}")
TEX_SPACING = {  # where the converter's MathML would be spaced otherwise
    "<mi>log</mi>": '<mo lspace="0.17em" rspace="0.17em">log</mo>',
    "<mo>&#x0002F;</mo>": '<mo lspace="0" rspace="0">/</mo>',
    '<mo stretchy="false">&#x0007C;</mo>': '<mo stretchy="false" lspace="0" rspace="0">|</mo>',
    "&#x00028;</mo><mo>&#x02212;": '(</mo><mo form="prefix">−',
}


def on_one_line(latex: str) -> str:
    return " ".join(latex.split())


@lru_cache(maxsize=512)
def to_mathml(latex: str, is_displayed: bool = False) -> str:
    """Convert a formula, or raise InputError with the reason why it cannot be used."""
    latex = on_one_line(latex)
    _check(latex)
    # The converter knows `aligned` by another name, and lacks \arg.
    source = re.sub(r"\\(begin|end) ?\{aligned\}", r"\\\1{align*}", latex)
    source = re.sub(r"\\arg(?![a-zA-Z])", r"\\operatorname{arg}\\,", source)
    try:
        element = convert_to_element(source, display="block" if is_displayed else "inline")
    except Exception:  # it has an exception of its own for each kind of mistake, with no common base
        raise InputError(INVALID) from None
    if any(len(part) != 2 for part in element.iter() if part.tag in ("mfrac", "mover", "munder")):
        raise InputError(INVALID)
    # The converter writes symbols as character references. Those are restored, and all other text stays escaped.
    mathml = re.sub(r"&amp;(#x[0-9A-Fa-f]{2,5};)", r"&\1", tostring(element, encoding="unicode"))
    for converted, spaced in TEX_SPACING.items():
        mathml = mathml.replace(converted, spaced)
    return mathml


def problem_of(latex: str) -> str:
    """Return the reason why a formula cannot be used, or nothing if it can."""
    try:
        to_mathml(latex)
    except InputError as error:
        return str(error)
    return ""


def _check(latex: str) -> None:
    if not 0 < len(latex) <= MAX_LENGTH:
        raise InputError(f"A formula must have between 1 and {MAX_LENGTH:,} characters.")
    opened: list[str] = []  # the braces and environments that are not yet closed
    for token in _TOKEN.finditer(latex):
        edge, environment, command = token.groups()
        if edge and environment not in ENVIRONMENTS:
            raise InputError(f"The environment must be one of {', '.join(ENVIRONMENTS)}, not {environment[:30]}.")
        if command is not None and command not in COMMANDS:
            raise InputError(f"\\{command[:30]} is not one of the LaTeX commands that a formula may use.")
        if command in TEXTS and not _PLAIN_TEXT.match(latex, token.end()):
            raise InputError(f"\\{command} must be followed by plain words in braces.")
        if token[0] in ("$", "%", "#", "`", "^^"):
            raise InputError(f"A formula cannot hold {token[0]} by itself.")
        if token[0] == "&" and opened[-1:] in ([], ["{"]):
            raise InputError("An & needs an environment, such as aligned or cases.")
        if edge == "begin" or token[0] == "{":
            opened.append(environment or "{")
        elif (edge == "end" or token[0] == "}") and (not opened or opened.pop() != (environment or "{")):
            raise InputError(f"The {token[0]} closes nothing.")
        if len(opened) > MAX_DEPTH:
            raise InputError(f"Braces may be nested at most {MAX_DEPTH} deep.")
    if opened:
        raise InputError("A { is not closed." if opened[-1] == "{" else f"The {opened[-1]} environment is not closed.")
