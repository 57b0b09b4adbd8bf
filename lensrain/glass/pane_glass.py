"""A pane as the water knows it: a flat glass, on which gravity, air and rain follow from the shape."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from ..profiles import Profile
from ..water.arrays import Bools, Points, Reals
from ..water.conditions import Conditions
from ..water.glass import MASK_SIZE, PARTING_RADIUS, WAKE, Glass
from ..water.grid import GRID
from .arrays import dot, rasterised, side_facing, signed_areas, tangents
from .limits import SIDES
from .pane import Pane
from .shape import PaneShape
from .vehicle import Vehicle as Vehicle

FRAME_METRES = 0.5  # What a profile's "frame height" is on a pane.
# Profiles are tuned for upright glass. These give a raked windscreen its runners, and a stall near 20 m/s.
WEIGHT_GAIN, AIR_GAIN = 2.0, 1.5
SPREADING = 0.8  # How strongly air that meets the glass head on spreads out over it.
WAKE_FACING = 0.35  # Glass that faces this far away from the air lies wholly in the wake.
UPRIGHT_CATCH, WAKE_SHELTER, HEADWIND_GAIN = 0.4, 12.0, 1.6
# A default wet side that faces the ground by more than this cosine is taken to be the dry one. Glass that
# also faces ahead, as under a helicopter's nose, gets the oncoming rain and may lean further.
OVERHANG, OVERHANG_AHEAD = 0.15, 0.55
_SAMPLES = 64  # Of the pane's normals, for what it catches as a whole.


class PaneGlass(Glass):
    """Its "screen" is the flat glass itself, with y down the slope. Its 3D points are in the same unit."""

    has_sweep = False

    def __init__(self, pane: Pane, vehicle: Vehicle) -> None:
        self.unit = FRAME_METRES * vehicle.metre  # In the game's units.
        self.centre = (pane._corners.min(axis=(0, 1)) + pane._corners.max(axis=(0, 1))) / 2
        corners, flat = self.scaled(pane._corners), pane._flat / self.unit
        size = float(np.ptp(corners, axis=(0, 1)).max()) * FRAME_METRES
        if not SIDES[0] <= size <= SIDES[1]:
            raise ValueError(
                f"a pane must measure {SIDES[0]:g} to {SIDES[1]:g} m, not {size:.3g}: "
                "set metre to the game's units in one metre"
            )
        steps, areas = tangents(corners, flat), np.abs(signed_areas(flat))
        slope = np.einsum("t,ti,i", areas, steps, -vehicle.up - 0.01 * vehicle.forward)
        flat = flat * (1j * np.exp(-1j * np.angle(slope)))
        self._flat = flat - complex(flat.real.min(), flat.imag.min())
        extent = complex(self._flat.real.max(), self._flat.imag.max())
        super().__init__(extent.real, ((0, 0), (1, 0), (1, 1), (0, 1)))
        self.corner, self.extent = 0j, extent
        self.shape = PaneShape(corners, self._flat)
        self.normal = self.shape.normal * _wet_side(pane, self.shape, vehicle)
        on_mesh = np.flatnonzero(self.shape.on_mesh)
        self._some_normals = self.normal[on_mesh[np.linspace(0, len(on_mesh) - 1, _SAMPLES).astype(np.intp)]]
        self.facing = float(dot(self._some_normals, vehicle.forward).mean())

    @cached_property
    def to_frame(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        return (1.0, 0.0, 0.0, 1.0), (0.0, 0.0)

    def scaled(self, points: Reals) -> Reals:
        """From the vehicle's space to that of `locate`."""
        return np.asarray((points - self.centre) / self.unit)

    def placed(self, points: Reals) -> Points:
        return np.array([self.shape.project(point) for point in self.scaled(points)])

    def locate(self, places: Points) -> Reals:
        return self.shape.locate(places)

    def pushes(self, places: Points, profile: Profile, conditions: Conditions) -> tuple[Points, Points]:
        nodes = self.shape.nodes(places)
        axes, travel = self.shape.axes.take(nodes, axis=0), conditions.travel
        weight = np.einsum(
            "...i,i", axes, WEIGHT_GAIN * (conditions.down - profile.inertia * conditions.acceleration)
        )
        facing = dot(self.normal.take(nodes, axis=0), travel)
        outward = places - self.within_box(0.5, profile.airflow_y)
        spreading = outward * (SPREADING * np.maximum(facing, 0) ** 2 / (np.abs(outward) + PARTING_RADIUS))
        in_wake = (-facing / WAKE_FACING).clip(0, 1)
        return weight, (spreading - np.einsum("...i,i", axes, travel)) * (
            AIR_GAIN * (1 - in_wake * (1 - WAKE**2))
        )

    def catch(self, profile: Profile, conditions: Conditions) -> float:
        return float(_catch(self._some_normals, profile, conditions).max())

    def rain_share(self, profile: Profile, conditions: Conditions) -> float:
        return min(float(_catch(self._some_normals, profile, conditions).mean()), 1.0)

    def catches(self, places: Points, chance: Reals, profile: Profile, conditions: Conditions) -> Bools:
        here = _catch(self.normal.take(self.shape.nodes(places), axis=0), profile, conditions)
        return np.asarray(self.covers(places) & (chance * self.catch(profile, conditions) < here))

    @cached_property
    def mask(self) -> NDArray[np.uint8]:
        """Over the flat glass's box. Its edge is trimmed, so that filtering does not reach past it."""
        filled = Image.fromarray(np.pad(self._covered(MASK_SIZE), 1) * np.uint8(255))
        return np.asarray(filled.filter(ImageFilter.MinFilter(3)))[1:-1, 1:-1]

    @cached_property
    def _inside(self) -> Bools:
        return self._covered(GRID).ravel()

    def _covered(self, size: tuple[int, int]) -> Bools:
        x, y = self._flat.real * (size[0] / self.extent.real), self._flat.imag * (size[1] / self.extent.imag)
        return rasterised(x - 0.5 + 1j * (y - 0.5), size) >= 0


def _catch(normal: Reals, profile: Profile, conditions: Conditions) -> Reals:
    """The rain that lands, over what a lens at rest would catch. Gusts bring some to upright glass too."""
    skyward, facing = (
        -dot(normal, conditions.down),
        dot(normal, conditions.travel) * conditions.relative_speed,
    )
    falling = np.maximum(UPRIGHT_CATCH + (1 - UPRIGHT_CATCH) * skyward, 0)
    oncoming = HEADWIND_GAIN * profile.headwind * np.maximum(facing, 0)
    return np.asarray(falling / (1 + WAKE_SHELTER * np.maximum(-facing, 0)) + oncoming)


def _wet_side(pane: Pane, shape: PaneShape, vehicle: Vehicle) -> float:
    """1 if the flat glass's x cross y points out of the wet side, and -1 if not."""
    if pane._wet_side:
        return pane._wet_side
    # Away from the origin. A pane that goes through the origin is wet in front, or on top.
    side = (
        side_facing(pane._corners, pane._flat, pane._corners.mean(axis=1))
        or side_facing(pane._corners, pane._flat, vehicle.forward + vehicle.up / 2)
        or 1.0
    )
    normal = side * shape.normal[shape.on_mesh].mean(axis=0)
    overhang = OVERHANG_AHEAD if dot(normal, vehicle.forward) > OVERHANG else OVERHANG
    return -side if dot(normal, vehicle.up) < -overhang else side
