"""The exercises, read from the homework sheet beside this file."""

import re
from dataclasses import dataclass
from pathlib import Path

SHEET = Path(__file__).with_suffix(".md").read_text("utf-8")
QUESTION = re.compile(r"\[(?P<title>.*?)\]\(http://[^/]*/(?P<link>.*?)\)\. (?P<question>.*)")


@dataclass(frozen=True)
class Exercise:
    title: str
    link: str  # a page's path and the settings to start from, as in the app's address
    question: str  # Markdown with $formulas$
    answer: str

    @property
    def counts(self) -> tuple[int, ...]:
        """The values of n that it speaks of."""
        return tuple(map(int, re.findall(r"\bn = (\d+)", f"{self.question} {self.answer}")))


def _items_under(heading: str) -> list[str]:
    section = SHEET.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [" ".join(item.split()) for item in re.split(r"^\d+\. ", section, flags=re.MULTILINE)[1:]]


def _exercise(item: str, solution: str) -> Exercise:
    parts = QUESTION.fullmatch(item)
    assert parts is not None
    return Exercise(**parts.groupdict(), answer=solution.removeprefix(f"**{parts['title']}.** "))


EXERCISES = tuple(map(_exercise, _items_under("Homework sheet"), _items_under("Solutions")))
