"""For a real GPU: `python -m benchmarks.gpu` opens a window, and times each frame with a timer query."""

import time

from .cases import CASES, frame, scene, table, wet  # isort: skip
from .vignette import Cost, open_window  # isort: skip

import pygame
from OpenGL import GL

FRAMES = 240


def main() -> None:
    print(f"{open_window(offscreen=False)}\n")
    queries, draw_scene = GL.glGenQueries(FRAMES).tolist(), scene()
    rows: list[tuple[object, ...]] = [("Case", "GPU, ms", "Calling thread, ms")]
    for case, (name, conditions) in CASES.items():
        with wet(name, conditions) as rain:
            draw_scene()
            rain.prepare()
            calling = []
            for query in queries:
                pygame.event.pump()
                draw_scene()
                GL.glBeginQuery(GL.GL_TIME_ELAPSED, query)
                start = time.perf_counter()
                frame(rain, conditions)
                calling.append(time.perf_counter() - start)
                GL.glEndQuery(GL.GL_TIME_ELAPSED)
                pygame.display.flip()
            # Read only now, so that no frame waits for its own result.
            nanoseconds = [float(GL.glGetQueryObjectuiv(query, GL.GL_QUERY_RESULT)) for query in queries]
            rows.append((case, Cost.of(nanoseconds, 1e6), Cost.of(calling, 1e-3)))
    table(*rows)
    print("Medians, with the 99th percentile in brackets. An idle GPU's time includes waiting for Python.")


if __name__ == "__main__":
    main()
