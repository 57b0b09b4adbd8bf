"""A pane as the camera sees it, and which of its water to draw."""

from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..gl.program import Uniforms
from ..glass.arrays import dot, length
from ..glass.pane_glass import PaneGlass
from ..matrices import Matrix
from ..water import appearance
from ..water.appearance import SeenDrops, SeenThreads
from ..water.arrays import Indices, Points, Reals
from ..water.simulation import Water
from . import plan, sprites
from .defocus_atlas import DefocusAtlas
from .plan import Plan

GRAZING = 0.12  # The least cosine that is filtered for.
FORESHORTENING = 0.6  # A pixel's blur is round, so it takes this power of the stretch that a slant gives it.
FAINTEST_DROP = 0.2  # The radius, in blur radii, below which a drop is not drawn.
NEAREST = 0.02  # In the flat glass's unit. Nearer water is filtered as if it were this far away.
_SIDES = np.array([[1.0, 0, 0, 1], [-1, 0, 0, 1], [0, 1, 0, 1], [0, -1, 0, 1]])

Seen = TypeVar("Seen", SeenDrops, SeenThreads)


class PaneView(NamedTuple):
    """In the space of the pane's `locate`."""

    glass: PaneGlass
    to_clip: Matrix
    eye: Reals  # Homogeneous: a point, or for an orthographic camera the direction toward it.
    sides: Reals  # The view's four planes, facing inward.

    @classmethod
    def of(cls, glass: PaneGlass, model_view: Matrix, projection: Matrix) -> "PaneView":
        to_vehicle = np.diag([*[glass.unit] * 3, 1])
        to_vehicle[:3, 3] = glass.centre
        to_camera = model_view @ to_vehicle
        # Scaled so that w is the distance ahead.
        to_clip = projection @ to_camera
        to_clip /= length(to_clip[3, :3]) or abs(to_clip[3, 3])
        eye = np.linalg.solve(to_camera, (0, 0, 0, 1) if projection[3, :3].any() else (0, 0, 1, 0)).astype(
            float
        )
        sides = _SIDES @ to_clip
        return cls(
            glass,
            to_clip,
            eye if eye[3] else eye * (1e3 / length(eye)),
            sides / length(sides[:, :3])[:, None],
        )

    @property
    def in_sight(self) -> bool:
        inside = np.einsum("pi,ni->pn", self.sides[:, :3], self.glass.shape.box) + self.sides[:, 3:]
        return bool((inside.max(axis=1) > 0).all())

    @property
    def distance(self) -> float:
        return float(length(self.eye[:3]))

    @property
    def reversed_depth(self) -> bool:
        """Whether depth rises toward the eye."""
        return bool(self.to_clip[2] @ self.eye > 0)

    def uniforms(self) -> Uniforms:
        """For pane.glsl."""
        rows = {f"clip_{axis}": tuple(row) for axis, row in zip("xyzw", self.to_clip.tolist(), strict=True)}
        extent = self.glass.extent
        return {**rows, "eye": tuple(self.eye.tolist()), "extent": (extent.real, extent.imag)}

    def measure(self, places: Points, reach: Reals, blur: float, height: int) -> tuple[Indices, Reals, Reals]:
        """The places that are in view. For each, its blur on the glass, and a unit's frame heights."""
        nodes = self.glass.shape.nodes(places)
        position = self.glass.shape.position.take(nodes, axis=0)
        inside = (np.einsum("pi,ni->pn", self.sides[:, :3], position) + self.sides[:, 3:]).min(axis=0)
        seen = np.flatnonzero(inside > -(reach + max(self.glass.shape.step)))
        position, normal = position.take(seen, axis=0), self.glass.normal.take(nodes.take(seen), axis=0)
        ahead = np.maximum(dot(position, self.to_clip[3, :3]) + self.to_clip[3, 3], NEAREST)
        scale = float(length(self.to_clip[1, :3])) / 2 / ahead
        to_eye = self.eye[:3] - position * self.eye[3]
        cosine = np.maximum(np.abs(dot(normal, to_eye)) / (length(to_eye) + 1e-9), GRAZING)
        return seen, np.hypot(blur, sprites.PIXEL_BLUR / height / cosine**FORESHORTENING) / scale, scale


def plan_for_pane(water: Water, view: PaneView, atlas: DefocusAtlas, frame: tuple[int, int]) -> Plan:
    profile, width, height, blur = water.profile, water.glass.aspect, frame[1], appearance.blur(water)
    drops = appearance.drops(water)
    seen, blurs, scale = view.measure(
        drops.centre, 2 * drops.radius * drops.stretch + drops.smear, blur, height
    )
    clear = np.flatnonzero(drops.radius.take(seen) > FAINTEST_DROP * blurs)
    drops, blurs = _some(drops, seen.take(clear)), blurs.take(clear)
    order, joined, under = plan.drawing_order(drops, blurs, bool(profile.joining))
    table = sprites.of_drops(drops, atlas, profile, width, blurs).take(order, axis=1)
    scale = scale.take(clear.take(order))
    if water.rivulets.current.count:
        threads = appearance.threads(water, 0.0)
        tail, head = threads.position
        seen, blurs, thread_scale = view.measure(
            tail, np.abs(head - tail) + threads.half_width[1], blur, height
        )
        clear = np.flatnonzero(
            threads.half_width.take(seen, axis=1).mean(axis=0) > sprites.FAINTEST_THREAD * blurs
        )
        rows = sprites.of_threads(_some(threads, seen.take(clear)), atlas, profile, width, blurs.take(clear))
        table = np.concatenate([table[:, :under], rows, table[:, under:]], axis=1)
        scale = np.concatenate([scale[:under], thread_scale.take(clear), scale[under:]])
    table, joined = plan.within_budget(table, joined, plan.MAX_PIXELS, frame[0] / height, scale)
    return Plan(table, joined, False, min(plan.coating_rows(water), height), blur, blur)


def _some(seen: Seen, which: Indices) -> Seen:
    fields: list[Any] = [field.take(which, axis=-1) for field in seen]
    return type(seen)(*fields)
