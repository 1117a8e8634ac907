"""What a lecturer might say and ask at the slides of the proof. Every sentence holds for any scenario."""

from pushviz.figures.figure import SpeakerNotes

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
PROBLEM = SpeakerNotes(
    (
        "The source is easy to sample. The target is what we want samples of.",
        "The plan has three steps: replace the target by atoms, transport to them, and write that as a network.",
    ),
    "Could a continuous map turn Gaussian noise into two separate blobs, with nothing between them?",
    "No: the image of a connected set is connected. The gradient of a ReLU network can jump.",
)
ATOMS = SpeakerNotes(
    (
        "A network has finitely many parameters, so first make the target finite.",
        "This is the only approximation in the proof.",
    ),
    "Would you choose the atoms at random, if you could place them as you liked?",
    "Well-placed atoms can do better. Random ones make the proof short, and need only samples of the target.",
)
FLOW = SpeakerNotes(
    ("The generator makes the whole move at once. The times between are only a way to watch it.",),
    "Can two points from different cells collide on the way?",
    "No. If they did, swapping their atoms would lower the cost, which is already the least.",
)
SMOOTHING = SpeakerNotes(
    ("The smooth map is no ReLU network. It stands for any continuous map, and a network’s output is one.",),
    "Could a steeper continuous map strand no samples at all?",
    "It can strand as few as you like, but some probability always lands between the modes.",
)
SURFACE = SpeakerNotes(
    (
        "A maximum of planes is convex, and each facet has one slope.",
        "Seen from above, the facets are the cells.",
    ),
    "The gradient is not defined on the creases. Does that matter?",
    "No: the source has a density, so the creases have probability zero.",
)
GROWTH = SpeakerNotes(
    ("Depth grows with the logarithm of n, and width in proportion to n.",),
    "Does a finer network invent new points, or remember more of them?",
    "It remembers: every output is one of its atoms.",
)
