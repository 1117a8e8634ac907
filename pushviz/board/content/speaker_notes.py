"""What a lecturer might say and ask at a slide, by its first figure. Every sentence holds for any scenario."""

from typing import NamedTuple


class SpeakerNotes(NamedTuple):
    points: tuple[str, ...]
    question: str = ""  # for the room
    answer: str = ""


OPENING = SpeakerNotes(
    ("A generative model turns noise into samples. Today we build one by hand, and train nothing.",),
    "What would it mean for a network to express a distribution, rather than a function?",
    "Feed it noise, and ask that its outputs are distributed nearly as the target is.",
)
THEOREM = SpeakerNotes(
    (
        "The network has one output. The generator is its gradient, which has as many outputs as inputs.",
        "The theorem says that such a network exists. It does not say that training finds it.",
    ),
    "Why must the source have a density?",
    "A map cannot split the mass of a single point among several atoms.",
)
DISTANCES = SpeakerNotes(
    ("A critic is a test function. Two distributions are close if no critic’s averages tell them apart.",),
    "If the family of critics grows, can the distance fall?",
    "No: a supremum over more functions is at least as large.",
)
ENOUGH_ATOMS = SpeakerNotes(
    ("Look at where the dimension d stands: in the exponent for W1, and not for MMD or KSD.",),
    "To halve W1 in ten dimensions, how many more atoms does the bound ask for?",
    "About a thousand times as many, which is ten more layers. For MMD it is four times.",
)
SIZES = SpeakerNotes(
    ("The depth is only the logarithm of the number of atoms. It is the width that grows so fast.",),
    "Does this show that every network needs exponentially many parameters for W1?",
    "No. It is the size of one construction, which stores every atom.",
)
WRONG_SHARES = SpeakerNotes(
    ("Every atom lies where the target has mass. Only the modes’ shares are wrong, as when a generator favours one.",),
    "Which of the three distances do you expect to notice this?",
    "W1 and MMD compare masses. KSD sees only the slope of the log-density at each atom.",
)
BLINDNESS = SpeakerNotes(
    ("Scaling a mode’s density changes its logarithm by a constant, and the score is that logarithm’s slope.",),
    "Would KSD notice wrong shares if the modes overlapped?",
    "Yes: between overlapping modes the score depends on their shares.",
)
RECAP = SpeakerNotes(
    ("The theorem says what a network can express. It does not say what training finds.",),
    "Which of the three steps makes an error, and why is the generator a gradient?",
    "Only the first. The best map jumps from cell to cell, and a ReLU network’s gradient can jump.",
)
BEFORE_AND_AFTER = SpeakerNotes((), "What changed from left to right, and what stayed the same?")
ANY_FIGURE = SpeakerNotes((), "Before it is explained: what do you read from this picture?")

_CELLS = SpeakerNotes(
    (
        "Every point of a cell goes to the same atom, so the generator’s output is exactly the atoms.",
        "A cell’s probability under the source, not its area, equals its atom’s mass.",
    ),
    "How many different points can this generator produce?",
    "Only its atoms, so at most n, however much noise is drawn.",
)
_ERRORS = SpeakerNotes(
    (
        "The transport and the network are exact, so all of the error comes from the choice of atoms.",
        "The theorem’s rates are for independent samples. One seed’s curve may rise for a while.",
    ),
    "If an error falls like 1/√n, what does it cost to halve it?",
    "Four times the atoms, which is two more layers.",
)
NOTES_BY_FIGURE = {
    "problem": SpeakerNotes(
        (
            "The source is easy to sample. The target is what we want samples of.",
            "The plan has three steps: replace the target by atoms, transport to them, and write that as a network.",
        ),
        "Could a continuous map turn Gaussian noise into two separate blobs, with nothing between them?",
        "No: the image of a connected set is connected. The gradient of a ReLU network can jump.",
    ),
    "atoms": SpeakerNotes(
        (
            "A network has finitely many parameters, so first make the target finite.",
            "This is the only approximation in the proof.",
        ),
        "Would you choose the atoms at random, if you could place them as you liked?",
        "Well-placed atoms can do better. Random ones make the proof short, and need only samples of the target.",
    ),
    "hand": SpeakerNotes(
        (
            "With equal weights ψ, each point goes to its nearest atom.",
            "Raising an atom’s weight moves its walls outward without turning them.",
        ),
        "What happens if the same number is added to every weight?",
        "Nothing: only differences between weights place the walls.",
    ),
    "balancing": SpeakerNotes(
        (
            "The slope of F in one weight is the mass that its cell still lacks.",
            "F is concave, so wherever all of its slopes vanish is its maximum.",
        ),
        "Why not balance one cell after another, once each?",
        "A cell takes its mass from its neighbours, which undoes their balance.",
    ),
    "flow": SpeakerNotes(
        ("The generator makes the whole move at once. The times between are only a way to watch it.",),
        "Can two points from different cells collide on the way?",
        "No. If they did, swapping their atoms would lower the cost, which is already the least.",
    ),
    "smoothing": SpeakerNotes(
        ("The smooth map is no ReLU network. It stands for any continuous map, and a network’s output is one.",),
        "Could a steeper continuous map strand no samples at all?",
        "It can strand as few as you like, but some probability always lands between the modes.",
    ),
    "critics": DISTANCES,
    "partitions": SpeakerNotes(
        (
            "Both pictures give every atom its mass, so W1, MMD and KSD cannot tell them apart.",
            "Monge asked for the cheapest map. Kantorovich let a point split its mass, and F is his problem’s dual.",
            "By Brenier’s theorem the cheapest map is the gradient of a convex function, and no other map is.",
        ),
        "If the samples are the same, why does the proof want the cheapest map?",
        "It is the gradient of a maximum of planes, which a ReLU network with one output computes exactly.",
    ),
    "overlap": SpeakerNotes(
        (
            "A point now goes to a random atom, so this is a plan and no longer a map.",
            "A small τ gives the exact cells, and a large one pairs noise and atoms independently.",
        ),
        "Once the masses balance, does τ change the samples?",
        "No: every atom still gets its mass. It changes which noise goes where, and so the cost.",
    ),
    "surface": SpeakerNotes(
        (
            "A maximum of planes is convex, and each facet has one slope.",
            "Seen from above, the facets are the cells.",
        ),
        "The gradient is not defined on the creases. Does that matter?",
        "No: the source has a density, so the creases have probability zero.",
    ),
    "network": SpeakerNotes(
        (
            "It is a knockout tournament among the planes, with one layer for each round.",
            "Only the first layer knows the atoms. The others just compare.",
        ),
        "How many hidden layers do a million atoms need?",
        "Twenty, but the first has two million units.",
    ),
    "growth": SpeakerNotes(
        ("Depth grows with the logarithm of n, and width in proportion to n.",),
        "Does a finer network invent new points, or remember more of them?",
        "It remembers: every output is one of its atoms.",
    ),
    "dimension_w1": SpeakerNotes(
        (
            "In many dimensions a typical point is far from every atom, and W1 pays for that distance.",
            "A kernel’s critics are smooth, and so cannot see the gaps between atoms.",
        ),
        "Does a small MMD in many dimensions mean that the samples are good?",
        "Only as far as the kernel’s critics can tell. W1 may still be large.",
    ),
    "basins": SpeakerNotes(
        (
            "This flow is what flow matching would learn from the atoms with unlimited capacity.",
            "It gives each atom the same mass as the transport does, at a cost that is never lower.",
        ),
        "If a perfectly trained diffusion model only returns its training points, where do new samples come from?",
        "From its imperfection: a real network smooths the flow.",
    ),
    "gan": SpeakerNotes(
        (
            "The critic learns to tell atoms from samples, and the generator moves its samples up the critic’s slope.",
            "The theorem says that a good generator exists. Whether this game finds one depends on the two rates.",
        ),
        "Why can a GAN lose a mode, when the construction cannot?",
        "The construction gives every atom a cell of its mass. A sample feels only the critic’s slope where it is.",
    ),
    "digits": SpeakerNotes(
        (
            "This is the same construction in 64 dimensions, with each atom an image.",
            "The picture is one plane through the noise, so a cell’s area here is not its mass.",
        ),
        "Can this generator draw a digit that is not among its atoms?",
        "No: its gradient is always one of the atoms.",
    ),
    "transport": _CELLS,
    **dict.fromkeys(("w1", "mmd", "ksd", "rate_w1", "rate_mmd", "rate_ksd"), _ERRORS),
}
NOTES_BY_FIGURE["iterate"] = NOTES_BY_FIGURE["balancing"]


def notes_for(figures: list[str]) -> SpeakerNotes:
    """Where the errors are shown, they are the point."""
    return _ERRORS if "w1" in figures else NOTES_BY_FIGURE.get(figures[0], ANY_FIGURE)
