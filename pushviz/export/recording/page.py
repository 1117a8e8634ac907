"""The HTML page around a recording, which holds its own styles and modules."""

from html import escape

from pushviz.export.bundle import import_map, styles

PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
{head}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'unsafe-inline' {sources}">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{css}
</style>
<script type="importmap">{modules}</script>
<body>
{body}
<script type="application/json" id="{host}">{recording}</script>
<script type="module">
import {{ show }} from "pushviz/hosts/recorded/{host}.js";
show(JSON.parse(document.getElementById("{host}").textContent));
</script>
</html>
"""


def page_of(host: str, recording: str, title: str, sources: str, head: str = "", body: str = "") -> bytes:
    """`host` names its module and its style sheet. The browser loads nothing but from `sources`."""
    parts = {"head": head, "body": body, "css": styles(f"{host}.css"), "modules": import_map()}
    return PAGE.format(host=host, recording=recording, title=escape(title), sources=sources, **parts).encode()
