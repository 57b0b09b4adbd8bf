"""What is baked follows Snell, Fresnel and surface tension."""

import numpy as np
import pytest

from content_pipeline import fields
from content_pipeline.bake import bake as bake_cell
from lensrain.atlas import Atlas

from .painting import disc, from_centre, painted, rays, snell_deg, turn_deg

# Radius fraction: (turn in degrees, transmission) for a contact angle of 60 degrees.
TABLE = {0.1: (1.66, 0.980), 0.3: (5.20, 0.979), 0.5: (9.60, 0.977), 0.7: (16.59, 0.959), 0.8: (23.59, 0.893)}


def cell_of(picture, *options):
    return bake_cell(np.asarray(picture) / 255, *options)


@pytest.mark.parametrize("size", [64, 128, 300])
def test_a_round_mask_matches_the_reference_table(size):
    cell = cell_of(disc(), size)
    rho = np.linalg.norm(from_centre(cell[..., 3]), axis=-1)
    for fraction, (turn, light) in TABLE.items():
        ring = np.abs(rho - fraction) < 0.01
        assert np.abs(turn_deg(cell)[ring] - turn).max() < 1.5
        assert cell[ring, 2].mean() / 255 == pytest.approx(light, abs=0.015)
    assert not cell[rho > 0.9, 2].any()


@pytest.mark.parametrize("angle", [15, 40, 82, 90])
def test_other_contact_angles_follow_snell(bake, angle):
    disc().convert("1", dither=0).save("disc.png")
    cell = bake("disc.png", "--contact-angle", angle).cells[0]
    rho = np.linalg.norm(from_centre(cell[..., 3]), axis=-1)
    clear = (rho < 0.97) & (rho * np.sin(np.radians(angle)) < 0.7)
    assert np.abs(turn_deg(cell)[clear] - snell_deg(rho[clear], angle)).max() < 1


def test_the_stock_round_drop_is_within_half_a_degree_of_snell():
    cell = Atlas.stock().cells[0]
    rho = np.linalg.norm(from_centre(cell[..., 3]), axis=-1)
    assert np.abs(turn_deg(cell)[rho <= 0.8] - snell_deg(rho[rho <= 0.8], 60)).max() < 0.5


def test_rays_turn_to_the_middle_and_keep_their_limit_past_the_edge():
    cell = Atlas.stock().cells[0]
    place = from_centre(cell[..., 3])
    rho = np.linalg.norm(place, axis=-1)
    cosine = -(rays(cell) * place).sum(-1) / np.linalg.norm(rays(cell), axis=-1) / rho
    assert cosine[rho > 0.3].min() > 0.98
    assert np.abs(turn_deg(cell)[rho > 0.9] - 41.4).max() < 0.5


def test_each_blob_meets_the_glass_at_the_contact_angle():
    cell = cell_of(painted([(5, 40, 125, 160), (135, 70, 195, 130)]), 256)
    columns = cell[..., 3].max(axis=0) > 0
    gap = np.flatnonzero(columns[:-1] & ~columns[1:])[0] + 2
    for blob in (cell[:, :gap], cell[:, gap:]):
        rho = np.linalg.norm(from_centre(blob[..., 3]), axis=-1)
        assert np.abs(turn_deg(blob)[rho < 0.75] - snell_deg(rho[rho < 0.75], 60)).max() < 1.2


def test_a_ring_keeps_its_hole_and_follows_the_exact_solution():
    cell = cell_of(painted([(10, 10, 190, 190)], holes=[(64, 64, 136, 136)]), 128, 30)
    y, x = np.indices((128, 128)) - 63.5
    r, inner = np.hypot(x, y) / 60, 0.4
    assert not cell[r < inner - 0.03, 3].any()
    # On an annulus -du/dr = r/2 - c/r, and area / perimeter is half its width.
    c = (1 - inner**2) / (4 * np.log(1 / inner))
    water = (r > inner + 0.05) & (r < 0.95)
    outward = (r / 2 - c / r)[water] / ((1 - inner) / 2)
    turn_inward = np.degrees(np.arcsin(-(rays(cell)[..., 0] * x + rays(cell)[..., 1] * y) / (r * 60)))
    assert np.abs(turn_inward[water] - snell_deg(outward, 30)).max() < 1


@pytest.mark.parametrize("mask", [np.ones((2, 4)), np.full((4, 4), 0.6)])
def test_a_mask_of_a_few_pixels_stays_inside_its_cell(mask):
    alpha = bake_cell(mask, 128)[..., 3]
    assert 58 < np.abs(np.argwhere(alpha > 127) - 63.5).max() < 61


def test_blobs_that_wind_round_each_other_are_told_apart():
    rows = ["#######.#", "#.....#.#", "#.###.#.#", "#.#...#.#", "#.#####.#", "#.......#", "####.####"]
    blob = fields.label(np.array([[char == "#" for char in row] for row in rows]))
    assert blob.max() == 2
    assert blob[2, 2] == blob[6, 0] != blob[6, 5] == blob[0, 8]


def test_the_shipped_atlas_bakes_again(bake):
    cells = bake().cells
    assert np.abs(cells.astype(int) - Atlas.stock().cells).max() <= 1


def test_stock_shapes_are_many_distinct_centred_and_mostly_fatter_below():
    alphas = Atlas.stock().cells[..., 3] / 255
    assert len(alphas) >= 16
    y, x = np.indices(alphas.shape[1:]) - 63.5
    for index, alpha in enumerate(alphas):
        assert np.abs([np.average(x, weights=alpha), np.average(y, weights=alpha)]).max() < 0.1
        assert 59 <= np.maximum(abs(x), abs(y))[alpha > 0.5].max() <= 60
        assert all(np.abs(alpha - other).sum() > 30 for other in alphas[:index])
    assert np.abs(alphas[0] - np.clip(60.5 - np.hypot(x, y), 0, 1)).max() < 0.15
    assert sum(np.average(y**3, weights=alpha) < -300 for alpha in alphas) > len(alphas) / 2
