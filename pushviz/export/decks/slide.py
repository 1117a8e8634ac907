"""One slide, whatever its format: its figures, its words and its notes."""

from dataclasses import dataclass, replace
from itertools import permutations, zip_longest

from pushviz.board.controls import FLOW
from pushviz.board.page_model import Section
from pushviz.errors import InputError
from pushviz.figures.figure import Figure, Rows, SpeakerNotes, capped, settings_of, unprinted_settings
from pushviz.figures.model.pictures import Picture, Scene, number
from pushviz.pipeline.construction import kernel_of
from pushviz.scenario.describe import differences, settings_sentence
from pushviz.scenario.links import from_query, to_link
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of, title_of
from pushviz.scenario.values import Pin
from pushviz.scenario.wording import PLACEMENT_TITLES, SOURCE_TITLES, as_label
from pushviz.topics.catalog import CATALOG, PAGES

PAPER = "Based on Lu and Lu (NeurIPS 2020), arXiv:2004.08867."
BEFORE_AND_AFTER = SpeakerNotes((), "What changed from left to right, and what stayed the same?")
ANY_FIGURE = SpeakerNotes((), "Before I explain it, what do you think this picture shows?")


def scenario_of_pin(pin: Pin, number: int) -> Scenario:
    """An export refuses a damaged pin, since it would otherwise draw something else."""
    shown, problems = from_query(pin.settings)
    if problems:
        raise InputError(f"Pinned view {number} is damaged. {problems[0]}")
    return capped(shown, CATALOG.figures_in(pin.figures))


@dataclass(frozen=True)
class Slide:
    """It has figures, or else text. Titles and captions are plain text, and may be a user's."""

    figures: Rows
    scenario: Scenario
    title: str = ""  # the figures' own, if empty
    caption: str = ""  # likewise
    page: str = ""
    formula: str = ""  # LaTeX
    result: str = ""  # where the paper has the formula
    text: str = ""  # Markdown
    notes: SpeakerNotes | None = None  # the figures' own, if None
    explained: tuple[str, ...] = ()  # settings that the title or the caption speaks of already
    beside: "Slide | None" = None  # whose figures take the right half; each title then stands over its half
    pair_title: str = ""  # over both halves

    @property
    def names(self) -> list[str]:
        return [name for row in self.figures for name in row]

    @property
    def described(self) -> list[Figure]:
        return CATALOG.figures_in(self.figures)

    @property
    def acting(self) -> set[str]:
        """These are the settings that change its figures."""
        return settings_of(self.described, self.scenario)

    @property
    def has_flow(self) -> bool:
        """Whether it can be played. Two views side by side hold still."""
        return not self.beside and any(figure.has_flow for figure in self.described)

    def section(self, title: str = "", notes: tuple[str, ...] = ()) -> Section:
        """Return a screen with its figures."""
        grid = tuple(tuple(map(CATALOG.figure, row)) for row in self.figures)
        return Section("", title, grid, (FLOW,) if self.has_flow else (), notes=notes)

    @property
    def sides(self) -> list["Slide"]:
        return [self, self.beside] if self.beside else [self]

    @property
    def is_cover(self) -> bool:
        return not self.figures and not self.text

    def words(self, first: Picture | None) -> tuple[str, str]:
        """The title, and the caption, which ends with the settings that are not at their defaults."""
        title, caption = self._own_words(first) if first else (self.title, self.caption)
        return title, " ".join(filter(None, [caption, *self._settings_sentences()]))

    def labels(self) -> list[str]:
        """Of the two halves: each one's title, or else its figure and the settings in which it differs."""
        if not self.beside:
            return []
        labels = []
        for side, other in permutations(self.sides):
            phrases = list(differences(side.scenario, other.scenario, self._shared_settings()).values())
            if side.figures != other.figures:
                phrases.insert(0, side._heading())
            labels.append(as_label(", ".join(phrases)) if phrases else "")
        return [
            side.title or (label if label and labels[0] != labels[1] else fallback)
            for side, label, fallback in zip(self.sides, labels, ("Before", "After"), strict=True)
        ]

    def parts(self) -> list["Slide"]:
        """The same figures on more slides, which gives each more room; none if there is only one figure."""
        if self.beside is None:
            if len(self.names) < 2:
                return []
            first, rest = self.figures[0], self.figures[1:]
            groups = [(first,), rest] if rest else [(first[:1],), (first[1:],)]
            return [replace(self, figures=groups[0]), replace(self, figures=groups[1], caption="")]
        if len(self.names) == len(self.beside.names) == 1:
            titles = [f"{self.pair_title}: {label}" if self.pair_title else label for label in self.labels()]
            return [replace(side, title=title, beside=None) for side, title in zip(self.sides, titles, strict=True)]
        singles = [[replace(side, figures=((name,),), beside=None) for name in side.names] for side in self.sides]
        return [replace(left, beside=right) if left else right for left, right in zip_longest(*singles)]

    def link(self, address: str) -> str:
        return f"{address}{self.page}?{to_link(self.scenario).query}"

    def talking_points(self) -> list[str]:
        """The last figure that has notes gives them, since the charts below a scene are the point of a slide."""
        of_figures = [ANY_FIGURE, *(figure.notes for figure in self.described if figure.notes)]
        notes = self.notes or (of_figures[-1] if self.figures else SpeakerNotes(()))
        lines = list(notes.points)
        if notes.question:
            lines.append(f"Ask the room: {notes.question}")
        if notes.answer:
            lines.append(f"Answer: {notes.answer}")
        return lines

    def settings(self, address: str) -> list[str]:
        """Say how to make the figures again, naming only the settings that they depend on."""
        if not self.figures:
            return []
        scenario, kernel, acting = self.scenario, kernel_of(self.scenario), self.acting
        atoms = {
            "n": f"n = {scenario.n}",
            "placement": PLACEMENT_TITLES[scenario.placement],
            "seed": f"seed {scenario.seed}",
        }
        of_setting = {
            "target": f"Target: {title_of(scenario)}. {target_of(scenario).credit}".strip(),
            "source": f"Source: {SOURCE_TITLES[scenario.source]}.",
            "atoms": f"Atoms: {', '.join(atoms[name] for name in atoms if name in acting)}.",
            "kernel": f"Kernel: {kernel.name}, bandwidth {number(kernel.bandwidth, 3)}.",
        }
        named = acting | {"atoms"} if acting & atoms.keys() else acting
        lines = [
            *(line for name, line in of_setting.items() if name in named),
            PAPER,
            self.link(address) if address else f"After the address of any pushviz, add {self.link('/')}",
        ]
        if to_link(scenario).overflow:
            lines.append("The link lacks data that is too large for it, so load the scenario file instead.")
        return ["On the left:", *lines, "On the right:", *self.beside.settings(address)] if self.beside else lines

    def _own_words(self, first: Picture) -> tuple[str, str]:
        """A chart's or a table's title holds numbers, so it is kept when replaced."""
        if self.beside:
            is_one_figure = self.figures == self.beside.figures
            return self.pair_title or ("Before and after" if is_one_figure else "Side by side"), self.caption
        if len(self.names) > 1 and not isinstance(first, Scene):
            return self.title or self._heading(), self.caption
        kept = f"{first.title}. " if self.title and not isinstance(first, Scene) else ""
        return self.title or first.title, kept + (self.caption or first.caption)

    def _shared_settings(self) -> set[str]:
        return set.intersection(*(side.acting for side in self.sides))

    def _settings_sentences(self) -> list[str]:
        """Those that a half's label names already are left out."""
        labelled = differences(self.scenario, self.beside.scenario, self._shared_settings()) if self.beside else {}
        sentences = [side._own_settings({*side.explained, *(() if side.title else labelled)}) for side in self.sides]
        if len(set(sentences)) == 1:
            return sentences[:1]
        return [
            f"{side}: {words[0].lower()}{words[1:]}"
            for side, words in zip(("Left", "Right"), sentences, strict=True)
            if words
        ]

    def _own_settings(self, said: set[str]) -> str:
        """Name the settings of one half that are not already `said`, and the target unless a plane shows it."""
        names = unprinted_settings(self.described, self.scenario) - said
        lacks_target = "target" in names and not any(figure.has_planes for figure in self.described)
        target = f"Target: {title_of(self.scenario)}." if lacks_target else ""
        return f"{target} {settings_sentence(self.scenario, names)}".strip()

    def _heading(self) -> str:
        """Of several charts: the question that they answer in the app."""
        sections = PAGES[self.page].sections.values() if self.page in PAGES else ()
        questions = [section.question for section in sections if self.figures[0] in section.rows]
        return (
            questions[0] if questions and len(self.names) > 1 else ", ".join(figure.title for figure in self.described)
        )
