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
    "It asks for about a thousand times as many, which is ten more layers. For MMD it asks for four times as many.",
)
SIZES = SpeakerNotes(
    ("The depth is only the logarithm of the number of atoms. It is the width of the network that grows so fast.",),
    "Does this show that every network needs exponentially many parameters for W1?",
    "No. It is the size of one construction, which stores every atom.",
)
WRONG_PROPORTIONS = SpeakerNotes(
    ("Every atom lies where the target has mass. Only the proportions of the modes are wrong.",),
    "Which of the three distances do you expect to notice this?",
    "W1 and MMD should, because they compare masses. KSD sees only the slope of the log-density at each atom.",
)
BLINDNESS = SpeakerNotes(
    ("Scaling the density of a mode adds a constant to its logarithm, which does not change the score.",),
    "Would KSD notice wrong proportions if the modes overlapped?",
    "Yes. Between overlapping modes, the score depends on their proportions.",
)
RECAP = SpeakerNotes(
    ("The theorem says what a network can express. It does not say what training finds.",),
    "Which of the three steps makes an error, and why is the generator a gradient?",
    "Only the sampling of the atoms makes an error. The best map jumps from cell to cell, and a ReLU network’s "
    "gradient can jump.",
)
PROBLEM = SpeakerNotes(
    (
        "The source is easy to sample. The target is what we want samples of.",
        "The plan has three steps: replace the target by atoms, transport to them, and write that as a network.",
    ),
    "Could a continuous map turn Gaussian noise into two separate blobs, with nothing between them?",
    "No. The image of a connected set is connected. The gradient of a ReLU network can jump.",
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
    ("The smooth map is not a ReLU network. It stands for any continuous map, such as a network’s output.",),
    "Could a steeper continuous map put no samples at all between the modes?",
    "It can make them as rare as you like, but some probability always lands there.",
)
SURFACE = SpeakerNotes(
    (
        "A maximum of planes is convex, and each flat face has one slope.",
        "Seen from above, the faces are the cells.",
    ),
    "The gradient is not defined on the creases. Does that matter?",
    "No. The source has a density, so the creases have probability zero.",
)
GROWTH = SpeakerNotes(
    ("The depth grows with the logarithm of n, and the width grows in proportion to n.",),
    "Does a finer network invent new points, or remember more of them?",
    "It remembers more of them, because every output is one of its atoms.",
)
THREE_DISTANCES = SpeakerNotes(
    (
        "W1 imagines the target as a pile of sand, and asks how far the sand must be carried to reach the atoms.",
        "MMD compares the two after blurring. KSD needs only the slope of the target’s log-density at the atoms.",
    ),
    "Which distance could you compute if you could not draw samples from the target?",
    "You could compute KSD. It does not even need the constant that makes the density integrate to 1.",
)
QUANTILES = SpeakerNotes(
    ("This is inverse transform sampling. In one dimension, sorting is all that optimal transport needs.",),
    "Would the samples change if the cells went to the atoms in another order?",
    "Not if each atom still received its mass. But the noise would travel further, and the steps would not only rise.",
)
STAIRCASE = SpeakerNotes(
    ("The staircase only rises, so the function u whose slope it is curves upward: it is convex.",),
    "Could a ReLU network output this staircase exactly?",
    "Not if it has a jump, because a network’s output is continuous. But a network can output u.",
)
