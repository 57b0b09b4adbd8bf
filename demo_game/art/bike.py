"""A racing motorcycle with its rider. x is left, y up and z forward, in metres, from between the wheels."""

from collections.abc import Iterable

import numpy as np
from pyglm import glm

from ..race.pose import Bone
from .bodywork import bodywork, windscreen
from .chassis import chassis, wheels
from .detail import Detail
from .finishes import SMOKED
from .mesh import BONE, NORMAL, POSITION, SKY, Mesh, grid_mesh, join, unit
from .rider import rider

# fmt: off
# Balls that stand in for the bulk of bike and rider, to cast soft shadows: x, y, z and radius.
BULK = np.array([
    (0, .78, .74, .14), (0, .5, .25, .22), (0, .45, -.08, .16), (0, .78, .12, .15), (0, .76, -.3, .11),
    (0, .84, -.62, .115), (0, .91, -.84, .085), (0, .95, -.33, .12), (0, .99, -.13, .125),
    (0, 1.02, .06, .125), (0, 1.13, .22, .115), (0, .5, -.7, .11),
    *((side * x, y, z, radius) for side in (1, -1) for x, y, z, radius in (
        (.14, .83, -.2, .08), (.19, .72, -.04, .06), (.2, .6, -.25, .05), (.22, .92, .08, .05),
    )),
], np.float32)
# fmt: on
WIDEST_VIEW = np.radians(70)  # from the middle of a picture to its corner
NEARLY_EDGE_ON = 0.15
DEEPEST_SHADE = 0.22
WHEELS = (Bone.FRONT_WHEEL, Bone.REAR_WHEEL)
WHEEL_LIGHT = 0.75  # a wheel turns, so no shadow can be baked into it


def shaded(parts: Iterable[Mesh]) -> Mesh:
    """Joined, with less of the sky on what is low down or faces the bike's own bulk."""
    mesh = join(parts)
    positions, normals = (mesh.vertices[:, columns].T.astype(np.float32) for columns in (POSITION, NORMAL))
    to_ball = BULK[:, :3, None] - positions
    squared = np.maximum((to_ball**2).sum(axis=1), BULK[:, 3:] ** 2)
    hidden = ((to_ball * normals).sum(axis=1).clip(0) * BULK[:, 3:] ** 2 / (squared * np.sqrt(squared))).sum(
        axis=0
    )
    sky = np.interp(positions[1], (0.1, 0.75), (0.55, 1)) * np.maximum(np.exp(-1.3 * hidden), DEEPEST_SHADE)
    turning = np.isin(mesh.vertices[:, BONE], WHEELS)
    return mesh.having(SKY, np.where(turning, WHEEL_LIGHT, sky))


def bike(detail: Detail) -> Mesh:
    """The largest occluders come first, to cut overdraw."""
    glass = grid_mesh(windscreen(detail.steps), SMOKED)  # smoked from ahead, and clear from behind
    return shaded([*rider(detail), *bodywork(detail), glass, *wheels(detail), *chassis(detail)])


def seen_from(mesh: Mesh, eye: glm.vec3, forward: glm.vec3) -> Mesh:
    """Without what a camera on the frame can never see, or the rider, whose elbow would hit it."""
    rays = unit(mesh.vertices[:, POSITION] - np.array(eye))
    bones = mesh.vertices[:, BONE].round().astype(int)
    ahead = (rays * np.array(forward)).sum(axis=1) > np.cos(WIDEST_VIEW)
    facing = (rays * mesh.vertices[:, NORMAL]).sum(axis=1) < NEARLY_EDGE_ON
    # Any side of a wheel may turn into view.
    seen = np.where(
        bones == Bone.FRAME, ahead & facing, np.isin(bones, bones[ahead]) & np.isin(bones, WHEELS)
    )
    return mesh.part(seen[mesh.triangles].sum(axis=1) > 0)
