"""The server's worker processes. This imports little, so that they can start while Streamlit is still loading."""

from pushviz.pipeline.pool import Pool

POOL = Pool()
SITE_POOL = Pool(is_background=True)  # a course site's jobs are long, and would hold up everyone's curves
