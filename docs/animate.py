"""Record the README's animation from the real app: python -m docs.animate"""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from tests.browser.app import TARGET, App
from tests.harness import Server, chromium


def main() -> None:
    frames: list[tuple[Image.Image, int]] = []
    with Server() as server, chromium() as browser:
        app = App(browser.new_context(viewport={"width": 1366, "height": 768}), server.url).open().finished()
        mouse = app.page.mouse

        def shoot(milliseconds: int) -> None:
            image = Image.open(io.BytesIO(app.page.screenshot())).convert("RGB")
            image = image.resize((1092, 614), Image.Resampling.LANCZOS)
            frames.append((image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2), milliseconds))

        def drag(pixels: list[tuple[float, float]], milliseconds: int) -> None:
            mouse.move(*pixels[0])
            mouse.down()
            for pixel in pixels[1:]:
                mouse.move(*pixel)
                app.answered()
                shoot(milliseconds)
            mouse.up()

        app.page.wait_for_timeout(1000)
        shoot(2500)
        drag([app.along("Flow", t) for t in np.linspace(0.03, 1, 13)], 130)
        app.slide("Flow", 0)
        drag([app.along("Atoms (n)", share) for share in (0.58, 0.2, 0.33, 0.45, 0.58, 0.7)], 550)
        drag([app.pixel(TARGET, (1.9 + 0.5 * share, -0.7 + 1.8 * share)) for share in np.linspace(0, 1, 6)], 180)
        app.finished()
        shoot(1500)
    images, durations = zip(*frames, strict=True)
    images[0].save(
        Path(__file__).with_name("playground.gif"), save_all=True, append_images=images[1:], duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
