"""The curse of dimensionality, and who escapes it."""

from pushviz.ui import shell

TEXT = r"""
In $d$ dimensions the target keeps its two coordinates and gains independent Gaussian ones, each with its components'
average variance; $d = 1$ keeps the first. The bandwidth grows as $\sigma \sqrt{d/2}$, or MMD would read $1/\sqrt n$
for any target. W1 needs about $\varepsilon^{-d}$ atoms; MMD and KSD need $\varepsilon^{-2}$ times a polynomial in
$d$. Atoms are i.i.d., and
W1 above $d = 2$ uses half the seeds.
"""
FIGURES = (("dimension_w1", "dimension_mmd", "dimension_ksd"), ("dimension_slopes", "dimension_sizes"))

section = shell.Section("Dimension", FIGURES, ("seeds", "bandwidth", "kernel"), TEXT)
shell.show("dimension", {"dimension": section}, top=("target", "epsilon"), reserve=4.2)
