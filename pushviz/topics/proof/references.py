"""The works that a deck credits, in Markdown."""

from pushviz.topics.proof.theorem import PAPER

REFERENCES = (
    "**The theorem.** Y. Lu and J. Lu. *A universal approximation theorem of deep neural networks for expressing "
    f"probability distributions.* NeurIPS 2020, [arXiv:2004.08867]({PAPER}).",
    "**The cells.** F. Aurenhammer, F. Hoffmann and B. Aronov. *Minkowski-type theorems and least-squares clustering.* "
    "Algorithmica 20, 1998.",
    "**The solver.** J. Kitagawa, Q. Mérigot and B. Thibert. *Convergence of a Newton algorithm for semi-discrete "
    "optimal transport.* Journal of the European Mathematical Society 21, 2019.",
    "**MMD.** A. Gretton, K. Borgwardt, M. Rasch, B. Schölkopf and A. Smola. *A kernel two-sample test.* "
    "Journal of Machine Learning Research 13, 2012.",
    "**KSD.** K. Chwialkowski, H. Strathmann and A. Gretton. *A kernel test of goodness of fit.* ICML 2016.",
)
