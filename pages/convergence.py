"""The theorem's rates, measured."""

from pushviz.ui import shell
from pushviz.ui.shell import Section

RATES = r"""
For $n$ independent atoms, $\mathbb E\,\mathrm{MMD}^2 = (1 - \mathbb E\,k(X, X'))/n$ and
$\mathbb E\,\mathrm{KSD}^2 = (\mathbb E\,|\nabla \log \pi|^2 + c\,d/\sigma^2)/n$ exactly. The bounds are McDiarmid's
for MMD and Markov's for KSD. In the plane $\mathbb E\,W_1$ falls at least as fast as $\log n / \sqrt n$, so two
dimensions show no curse yet.
"""
BANDWIDTH = r"""
The bandwidth $\sigma$ is the length at which a kernel compares distributions. It changes the size of MMD and KSD, but
not their rate in $n$, so numbers at different bandwidths should not be compared. Averages here use at most 512 atoms.
"""
CRITICS = r"""
As in a GAN, each discrepancy is $\sup_f\, \mathbb E_\pi f - \sum_j \nu_j f(y_j)$ over a family of critics $f$. For W1
they are 1-Lipschitz. For MMD they have norm 1 in the kernel's space. For KSD they are
$-\nabla \log \pi \cdot g - \nabla \cdot g$ for a vector field $g$ of norm 1, and have mean zero under the target.
"""
PLACEMENT = """
The paper samples its atoms. Lloyd's method moves them to the centres of their neighbourhoods and reweights them;
herding and Stein points add whichever sample lowers the MMD or the KSD most. These three use three seeds and up to
512 atoms.
"""
ERROR = r"""
A network for $n$ atoms has $\lceil \log_2 n \rceil$ hidden layers and a first layer of $2n$ units. Parameters are its
weights and biases that are not zero by construction. W1 is a length, MMD is at most $\sqrt 2$, and KSD is one over a
length.
"""

SECTIONS = {
    "rates": Section(
        "Rates", (("rate_w1", "rate_mmd", "rate_ksd"),), ("target", "x_axis", "seeds", "confidence"), RATES
    ),
    "bandwidth": Section(
        "Kernels", (("bandwidth_mmd", "bandwidth_ksd"), ("kernels",)), ("target", "n", "seeds"), BANDWIDTH
    ),
    "critics": Section("Critics", (("critics",),), ("target", "n", "bandwidth", "kernel"), CRITICS, {"n": 24}),
    "placement": Section(
        "Better atoms",
        (("placements",), ("placement_w1", "placement_mmd", "placement_ksd")),
        ("target", "n", "x_axis"),
        PLACEMENT,
    ),
    "error": Section("I want error ε", (("sizes",),), ("epsilon", "target", "confidence"), ERROR),
}
shell.show("convergence", SECTIONS, reserve=4.2)
