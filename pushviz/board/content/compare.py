"""The constructed generator beside diffusion, a GAN and other trained networks."""

from pushviz.board.page_model import Page, Section

EXACT_FLOW = r"""
Join noise $z$ to a random atom $y$ by $x_t = (1 - t)\,z + t\,y$, and move along the mean of those lines. That is flow
matching with unlimited capacity, and a diffusion model with a perfect score and a deterministic sampler takes the same
paths. The noise that reaches an atom is its **basin**. Drag the probe among the cells, and press play to send
a whole cloud of noise along both maps.
"""
DIFFUSION_CREDIT = """
The cells and their link to optimal transport are older than Lu and Lu’s paper (Aurenhammer, Hoffmann and Aronov, 1998).
Diffusion is later work: flow matching is by Lipman and others (arXiv 2210.02747), and Pierret and others study the
shapes of its basins (arXiv 2605.07513).
"""
PAIRS = r"""
Each network learns the velocity $y - z$ along lines from noise $z$ to an atom $y$. With a random atom, points meet on
their way, and it must learn their mean. With $y = \nabla u(z)$ the lines may cross as drawn, but no two points are in
one place at one time before they arrive. **Minibatch** pairs, the usual practice, match 64 points with 64 atoms at
a time.
"""
TRAINING_CREDIT = """
Lu and Lu train nothing. Minibatch pairs are by Tong and others (arXiv 2302.00482) and Pooladian and others (arXiv
2304.14772). Training on the transport’s is by Mousavi-Hosseini and others (arXiv 2509.25519) and Kong and others
(AlignFlow, arXiv 2510.15038).
"""
# All that decides the run is named, so that it collapses whatever the user has chosen.
COLLAPSE = (
    "compare?section=gan&target=ring&n=128&placement=iid&atoms_from=target&source=gaussian&seed=0"
    "&learning_rate=0.01&critic_learning_rate=0.00002&width=64"
)
EXISTENCE = f"""
The theorem says that a generator exists, and not that training finds it. [Collapse the modes]({COLLAPSE}) with a
critic that learns too slowly.
"""
GAME = r"""
The **critic** $f$ learns the log-odds that a point is an atom and not a sample. The **generator** $g$ moves its samples
up the critic’s slope, to lower $\log(1 + e^{-f})$. That is not an integral probability metric.
"""
SEAMS = r"""
$\nabla u$ jumps from cell to cell, but $g$ is continuous, and must cross any gap between the modes that it reaches. A
sample is **stranded** if on no atom, and over three standard deviations off the target.
"""
CONTINUOUS = r"""
The paper’s generator $\nabla u$ returns only its atoms. The other two are not the paper’s: the gradient of
$\tau \log \sum_j e^{(x \cdot y_j + m_j)/\tau}$, and a network trained on the energy distance, a kernel loss.
With the exact offsets $m_j$ the softened cells miss their masses. **Balanced** offsets, from
[entropic transport](solver?section=entropic), restore them.
"""
SCORES = """
A sample is **on an atom** within 1% of that atom’s distance from the next. It is **stranded** if it is on none, and
more than three standard deviations off the target.
"""
SLICE = """
Each digit is a point in 64 dimensions, and so is the noise. The slice runs along the two directions in which digits
differ most, and its areas are not masses. Drag the probe.
"""
DRAWING = r"""
$\nabla u$ can only copy. The flows are small networks, briefly trained on the same atoms. For one step, independent
pairs teach only the mean atom, and the transport’s pairs which one to draw.
"""

COMPARE = Page(
    "compare",
    "Compare",
    {
        "diffusion": Section(
            "Diffusion",
            "Is diffusion doing the same thing?",
            (("basins",),),
            ("target", "basins", "flow"),
            notes=(EXACT_FLOW, DIFFUSION_CREDIT),
            start={"n": 16},
        ),
        "training": Section(
            "Training",
            "Does the transport help training?",
            (("training",), ("training_w1", "training_steps")),
            ("target", "checkpoint", "sampling_steps"),
            notes=(PAIRS, TRAINING_CREDIT),
            start={"n": 512},
        ),
        "gan": Section(
            "GAN",
            "Would a GAN find it?",
            (("gan",), ("gan_w1", "gan_shares")),
            ("target", "checkpoint", "learning_rate", "critic_learning_rate", "width"),
            lead=EXISTENCE,
            notes=(GAME, SEAMS),
        ),
        "copying": Section(
            "Generalising",
            "Copy or generalise?",
            (("copying",), ("copying_scores", "copying_shares", "copying_w1")),
            ("target", "n", "temperature", "offsets", "own_samples"),
            notes=(CONTINUOUS, SCORES),
            in_the_app="Add your own samples below.",
            start={"n": 64, "temperature": 0.1},
        ),
        "digits": Section(
            "Digits",
            "Can it draw?",
            (("digits",), ("digits_generators",)),
            ("digits", "plane", "sampling_steps"),
            notes=(SLICE, DRAWING),
            start={"n": 256, "sampling_steps": 1},
            extras=("temperature", "seed"),
        ),
    },
)
