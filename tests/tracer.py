"""A ray tracer for spherical drops on a pane, seen through an aperture. It shares no code with the plugin.

The lens is at the origin, focused at infinity, so the rays of one pixel are parallel and start all over the
aperture. The pane is the plane z = 1, with the drops on its far side. The scene is at infinity. Light that is
totally reflected is lost, and a ray that leaves the frame takes the colour of its edge, unless there is
a sky. That covers all beyond the frame from SKYLINE up, for a level camera. Scenes are in linear light.
"""

import numpy as np

WATER = 1.333
CONTACT_ANGLE = np.radians(60)
SKYLINE = np.radians(15)  # Trees and buildings hide the sky below this.
FRAME = 2 * np.tan(np.radians(60 / 2))  # The frame's height on the pane.


def trace(scene, drops, defocus, samples=96, sky=None):
    """`drops` are (x, y, radius) as on screen, and must not overlap. `defocus` is in frame heights."""
    height, width = scene.shape[:2]
    rows, columns = np.mgrid[:height, :width]
    pixels = np.stack([columns + 0.5 - width / 2, rows + 0.5 - height / 2], axis=-1) / height * FRAME
    # A sunflower spiral covers the aperture evenly; a lattice does the same for the pixel.
    k = np.arange(samples) + 0.5
    turn = k * np.pi * (3 - 5**0.5)
    aperture = (
        np.stack([np.cos(turn), np.sin(turn)], axis=-1) * np.sqrt(k / samples)[:, None] * defocus * FRAME
    )
    jitter = (np.outer(k, (0.7548776662, 0.5698402910)) % 1 - 0.5) / height * FRAME

    picture = scene.astype(float)
    for x, y, radius in drops:
        centre = np.array([(x - 0.5) * width / height, y - 0.5]) * FRAME
        near = np.linalg.norm(pixels - centre, axis=-1) < (radius + defocus + 1 / height) * FRAME
        slope = pixels[near][:, None] + jitter
        on_pane = slope + aperture - centre
        wet = np.linalg.norm(on_pane, axis=-1) < radius * FRAME
        change = np.zeros((*wet.shape, 3))
        ray, carried = through_drop(on_pane[wet], slope[wet], radius * FRAME)
        change[wet] = _look_up(scene, ray, sky) * carried[:, None]
        change -= scene[near][:, None] * wet[..., None]
        picture[near] += change.mean(axis=1)
    return picture


def through_drop(on_pane, slope, radius):
    """The direction in which each ray leaves the water, and the share of its light that gets out."""
    ray = np.column_stack([slope, np.ones(len(slope))])
    ray /= np.linalg.norm(ray, axis=1, keepdims=True)
    ray, _ = _refract(ray, np.array([[0.0, 0.0, 1.0]]), 1 / WATER)
    sphere = radius / np.sin(CONTACT_ANGLE)
    start = np.column_stack([on_pane, np.full(len(ray), sphere * np.cos(CONTACT_ANGLE))])
    along = (start * ray).sum(axis=1)
    length = np.sqrt(along**2 - (start**2).sum(axis=1) + sphere**2) - along
    return _refract(ray, (start + ray * length[:, None]) / sphere, WATER)


def _refract(ray, normal, ratio):
    """Snell and Fresnel, for a normal that points the way the ray is going."""
    cos_in = (ray * normal).sum(axis=1)
    cos_out = np.sqrt(np.maximum(1 - ratio**2 * (1 - cos_in**2), 0))
    across = (ratio * cos_in - cos_out) / (ratio * cos_in + cos_out)
    within = (cos_in - ratio * cos_out) / (cos_in + ratio * cos_out)
    return ratio * ray + (cos_out - ratio * cos_in)[:, None] * normal, 1 - (across**2 + within**2) / 2


def _look_up(scene, ray, sky):
    height, width = scene.shape[:2]
    x, y = (ray[:, :2] / np.maximum(ray[:, 2:], 1e-6) / FRAME * height + (width / 2, height / 2)).T
    light = scene[y.clip(0, height - 1).astype(int), x.clip(0, width - 1).astype(int)]
    if sky is not None:
        beyond_frame = (x < 0) | (x >= width) | (y < 0)
        light[beyond_frame & (-ray[:, 1] > np.sin(SKYLINE))] = sky
    return light
