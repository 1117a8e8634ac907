"""The whole construction on one screen."""

import streamlit as st

from pushviz.ui import shell

THEOREM = r"""
**The theorem** (Lu and Lu, [*A Universal Approximation Theorem of Deep Neural Networks for Expressing Probability
Distributions*](https://arxiv.org/abs/2004.08867), NeurIPS 2020). Take a source $\mu$ with a density, a target $\pi$
and any error $\varepsilon > 0$. There is a ReLU network $u$ whose gradient carries $\mu$ to within $\varepsilon$ of
$\pi$, as measured by W1, MMD or KSD.

**It assumes** a finite third moment of $\pi$ for W1; a bounded, strictly positive definite kernel for MMD; and for KSD
also a kernel with bounded derivatives, and a sub-Gaussian target whose score $\nabla \log \pi$ is Lipschitz.

1. Replace $\pi$ by $n$ **atoms** $y_j$, sampled from it. Only this step makes an error.
2. Find the optimal transport from $\mu$ to the atoms. It is the gradient of the **potential**
   $u(x) = \max_j\,(x \cdot y_j + m_j)$, whose **offsets** $m_j$ give each **cell** its atom's mass.
3. Write that maximum, exactly, as a ReLU network with $\lceil \log_2 n \rceil$ hidden layers.

**Nothing is trained:** every weight is written down from the atoms and offsets. And **the generator outputs only $n$
points**, so its samples stack exactly on the atoms. The theorem says that a network exists, not that training finds it.
"""

section = shell.Section("Playground", (("transport",), ("w1", "mmd", "ksd")), ("flow", "layers", "edit", "tour"))
shell.show("", {"playground": section}, top=("target", "n", "bandwidth"))
with st.container(key="extras"), st.expander("The theorem, and what you are looking at"):
    st.markdown(THEOREM)
