"""What the bikes do to the air and the road, as sprites: spray and shadows, in the light along the track."""

import numpy as np

from ..art import circuit
from ..art.sprites import Sprite
from ..race.cameras import Shot
from ..race.riding import Pack
from ..race.spray import Puffs
from ..race.track import FloatArray, Track
from .quads import quads

SPRAY_COLOUR = (0.72, 0.76, 0.8)
SPRAY_OPACITY = 0.66
# Spray that would hide the player is thinned: their own, and what is near a TV camera's line of sight.
OWN_SPRAY = 0.6
SIGHTLINE_THINNING, SIGHTLINE_METRES = 0.88, 2.2
LARGEST_PUFF = 0.42  # of the frame's height, in radius: any nearer and it fades
FAINTEST = 0.012  # opacity below which a puff is not worth drawing
LEAST_FLOODLIGHT = 0.35  # on bikes and spray, so that they show where no mast is near
RANK_FADE = 0.25
WISP_AGE = 0.25  # a puff is ragged until then


class Atmosphere:
    def __init__(self, track: Track, floods: FloatArray) -> None:
        self._track = track
        roofed = track.shelter(track.rows)
        lamps = np.maximum(circuit.floodlit(track.point(track.rows), floods), LEAST_FLOODLIGHT)
        self._light = np.column_stack([roofed, lamps * (1 - roofed)])

    def light_at(self, s: FloatArray) -> FloatArray:
        """The shares of sky and lamps on the track, as lighting.glsl takes them."""
        roofed, flood = self._track.at(self._light, s).T
        # The stronger lamps alone: a blend of the two would pass through darkness at the tunnel's mouth.
        return np.stack([1 - roofed, np.where(flood > roofed, flood, -roofed)], axis=-1)

    def shadows(self, pack: Pack) -> FloatArray:
        track, reach = self._track, np.sin(pack.lean)
        centre = track.point(pack.s, pack.d + 0.4 * reach, 0.02)
        across = track.point(pack.s, pack.d + 0.4 * reach + 0.6 + 0.4 * np.abs(reach), 0.02) - centre
        along = track.point(pack.s + 1.6, pack.d + 0.4 * reach + 1.6 * pack.heading, 0.02) - centre
        return quads(centre, across, along, Sprite.SHADOW, 0.0, opacity=0.7)

    def spray(self, shot: Shot, puffs: Puffs, aspect: float, overdraw: float) -> FloatArray:
        """Farthest first. They cover the frame about `overdraw` times at most."""
        right, up = shot.axes
        x, y, ahead = ((puffs.centre - np.array(shot.eye)) @ np.array([right, up, shot.forward]).T).T
        to_screen = 1 / (np.maximum(ahead, 1e-3) * shot.frame_height)
        opacity = (
            SPRAY_OPACITY * puffs.density * (2.5 * (1 - puffs.radius * to_screen / LARGEST_PUFF)).clip(0, 1)
        )
        if shot.aboard:
            opacity *= np.where(puffs.bike == 0, OWN_SPRAY, 1)
        else:
            in_the_way = np.exp(-(x * x + y * y) / SIGHTLINE_METRES**2) * (shot.focus + 0.5 - ahead).clip(
                0, 1
            )
            opacity *= 1 - SIGHTLINE_THINNING * in_the_way
        width, height = (
            _within(middle * to_screen, puffs.radius * to_screen, side)
            for middle, side in ((x, aspect), (y, 1))
        )
        area = width * height / aspect
        opacity = _thinned(opacity, puffs.rank, overdraw / max(area[opacity > FAINTEST].sum(), overdraw))
        shown = np.flatnonzero((opacity > FAINTEST) & (area > 0))
        shown = shown[np.argsort(-ahead[shown])]
        tilt, radius = 0.25 * puffs.spin[shown, None], puffs.radius[shown, None]
        return quads(
            puffs.centre[shown],
            (right * np.cos(tilt) + up * np.sin(tilt)) * radius,
            (up * np.cos(tilt) - right * np.sin(tilt)) * radius,
            np.where(puffs.age[shown] < WISP_AGE, Sprite.WISP, Sprite.PUFF),
            SPRAY_COLOUR,
            opacity=opacity[shown].clip(0, 1),
            light=self.light_at(puffs.s[shown]),
            darkest=0.55,
        )


def _within(middle: FloatArray, reach: FloatArray, side: float) -> FloatArray:
    """How much of each span lies in a frame's side that is centred on 0."""
    low, high = np.clip([middle - reach, middle + reach], -side / 2, side / 2)
    return np.asarray(high - low)


def _thinned(opacity: FloatArray, rank: FloatArray, share: float) -> FloatArray:
    """Keep that share of the puffs, made more opaque to match. One fades out as the share passes its rank."""
    kept = (1 + (1 - rank / share) / RANK_FADE).clip(0, 1)
    return np.asarray(kept * opacity / share**0.8)
