"""A deck as a Beamer source, for pdfLaTeX or XeLaTeX."""

from collections.abc import Iterator
from itertools import groupby

from pushviz.export.decks import compose
from pushviz.export.decks.compose import ComposedSlide, PlacedFigure, TextBox
from pushviz.export.decks.latex import character_checks, escaped, escaped_address, formula
from pushviz.export.decks.markdown import Block, Formula, MarkdownTable, Paragraph, Span, is_bullet
from pushviz.figures.model.theme import Theme

SCALE = 455.24 / compose.WIDTH  # Beamer's page is 160 mm wide
PREAMBLE = r"""% Render with: pdflatex FILE.tex, or xelatex FILE.tex
\documentclass[aspectratio=169,t]{beamer}
\usepackage{iftex,lmodern,array,booktabs}
\ifPDFTeX
  \usepackage[T1]{fontenc}
\else
  \usepackage[no-math]{fontspec}
  % These have Greek and Cyrillic. For another script, name a font that has it.
  \IfFontExistsTF{Arial}{\setsansfont{Arial}}{\IfFontExistsTF{Liberation Sans}{\setsansfont{Liberation Sans}}{}}
  \tracinglostchars=2
\fi
\usefonttheme[onlymath]{serif}
\setbeamersize{text margin left=4mm,text margin right=4mm}
\setbeamertemplate{navigation symbols}{}
\setbeamertemplate{itemize item}{\textbullet}
\setbeamertemplate{title page}{\centering\parbox{0.77\textwidth}{\centering{\usebeamerfont{title}\inserttitle\par}
  \bigskip\color{muted}\insertsubtitle\par\medskip\insertauthor\par\insertdate}\par}
\setbeamerfont{title}{size=\huge,series=\bfseries}
\setbeamerfont{frametitle}{series=\bfseries}
\setbeamerfont{note page}{size=\scriptsize}
% \setbeameroption{show notes}
COLOURS
\setbeamercolor{normal text}{fg=ink,bg=paper}
\setbeamercolor{structure}{fg=ink}
\hypersetup{colorlinks,urlcolor=accent}
\newcommand{\sized}[1]{\fontsize{#1pt}{1.2\dimexpr#1pt\relax}\selectfont}
\newcommand{\formula}[1]{\parbox[c][10mm]{\textwidth}{\centering\sized{10.5}$\displaystyle#1$}\par\nointerlineskip}
\newcommand{\row}[1]{\makebox[\linewidth]{#1}\par\nointerlineskip}
\newcommand{\under}[1]{\smallskip{\sized{8.2}#1\par}}
\newcommand{\beside}[2]{\parbox{0.73\textwidth}{#1}\hfill\parbox{0.25\textwidth}{\raggedright\sized{8.2}#2}\par}
\newcommand{\source}[1]{{\sized{6}\color{muted}#1\par}}"""


def to_tex(pages: list[ComposedSlide], paths: Iterator[str], theme: Theme) -> str:
    cover, *rest = pages
    colours = [
        rf"\definecolor{{{name}}}{{HTML}}{{{getattr(theme, name)[1:].upper()}}}"
        for name in ("paper", "ink", "muted", "accent")
    ]
    frames = [
        "\n".join([r"\begin{frame}[c]", r"\titlepage", *_notes(cover), r"\end{frame}"]),
        *(_frame(page, paths) for page in rest),
    ]
    body = "\n\n".join([r"\begin{document}", *frames, r"\end{document}"])
    head = [
        PREAMBLE.replace("COLOURS", "\n".join(colours)),
        rf"\title{{{_line(cover.title.line)}}}",
        rf"\subtitle{{{_line(cover.caption.line)}}}",
        r"\author{}",
        rf"\date{{{_credit(cover)}}}",
    ]
    return "\n".join([*head, *character_checks("".join([*head, body])), "", body, ""])


def _credit(cover: ComposedSlide) -> str:
    return rf"\bigskip\sized{{6}}{escaped(cover.slide.result)}" if cover.slide.result else ""


def _frame(page: ComposedSlide, paths: Iterator[str]) -> str:
    lines = [r"\begin{frame}", rf"\frametitle{{{_line(page.title.line)}}}"]
    if page.slide.formula:
        lines.append(rf"\formula{{{page.slide.formula}}}")
    if page.blocks:
        text = [rf"\sized{{{_size(page.text_size)}}}", *_text(page.blocks)]
        start = rf"\begin{{minipage}}[t][{page.text_depth * SCALE:.0f}pt]{{\textwidth}}\vspace{{0pt}}"
        lines += [start, *text, r"\end{minipage}\par\nointerlineskip"] if page.text_depth else text
    halves = [[_row(row, paths) for row in half] for half in page.halves]
    if page.labels:
        lines.append("\\hfill\n".join(map(_half, page.labels, halves)))
    elif page.has_side_caption:
        lines.append(rf"\beside{{{halves[0][0]}}}{{{escaped(page.caption.text)}}}")
    elif halves:
        lines += halves[0]
    if page.caption.text and not page.has_side_caption:
        lines.append(rf"\under{{{escaped(page.caption.text)}}}")
    if page.slide.result:
        lines.append(rf"\source{{{escaped(page.slide.result)}}}")
    frame = "\n".join([*lines, *_notes(page), r"\end{frame}"])
    if page.title.size == compose.TITLE_SIZE:
        return frame
    return "\n".join([rf"{{\setbeamerfont{{frametitle}}{{size=\sized{{{_size(page.title.size)}}}}}", frame, "}"])


def _size(size: int) -> str:
    return f"{size * SCALE:.1f}"


def _notes(page: ComposedSlide) -> list[str]:
    return [rf"\note{{{escaped(line)}\par}}" for line in page.notes]


def _row(row: list[PlacedFigure], paths: Iterator[str]) -> str:
    images = [
        rf"\includegraphics[width={figure.box.width / compose.WIDTH:.3f}\paperwidth]{{{next(paths)}}}" for figure in row
    ]
    return rf"\row{{{''.join(images)}}}"


def _half(label: TextBox, rows: list[str]) -> str:
    words = rf"\parbox[c][7mm]{{\linewidth}}{{\centering\bfseries\sized{{{_size(label.size)}}}{_line(label.line)}}}\par"
    return "\n".join([r"\begin{minipage}[t]{0.486\textwidth}", words + r"\nointerlineskip", *rows, r"\end{minipage}"])


def _text(blocks: list[Block]) -> Iterator[str]:
    for is_list, group in groupby(blocks, is_bullet):
        lines = list(map(_block, group))
        yield from [r"\begin{itemize}", *lines, r"\end{itemize}"] if is_list else lines


def _block(block: Block) -> str:
    match block:
        case Paragraph(spans, "heading"):
            return rf"\par\medskip {_line(spans)}"
        case Paragraph(spans, kind):
            return rf"\item {_line(spans)}" if kind == "bullet" else rf"\par {_line(spans)}\par\smallskip"
        case Formula(latex):
            return rf"\[{formula(latex)}\]"
        case MarkdownTable(rows):
            cells = [[rf"\bfseries {_line(cell)}" for cell in rows[0]], *(map(_line, row) for row in rows[1:])]
            header, *others = [" & ".join(row) + r" \\ \addlinespace" for row in cells]
            column = rf">{{\raggedright\arraybackslash}}p{{{0.92 / len(rows[0]):.2f}\textwidth}}"
            start = rf"\par\medskip\begin{{tabular}}{{@{{}}*{{{len(rows[0])}}}{{{column}}}@{{}}}}\toprule"
            return "\n".join([start, header, r"\midrule", *others, r"\bottomrule\end{tabular}\par\medskip"])


def _line(spans: list[Span]) -> str:
    return "".join(map(_span, spans))


def _span(span: Span) -> str:
    text = f"${formula(span.text)}$" if span.is_maths else escaped(span.text)
    if span.is_code:
        text = rf"\texttt{{{text}}}"
    if span.is_bold:
        text = rf"\textbf{{{text}}}"
    if span.is_italic:
        text = rf"\emph{{{text}}}"
    return rf"\href{{{escaped_address(span.link)}}}{{{text}}}" if span.link else text
