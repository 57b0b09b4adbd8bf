"""Where the picture and the dry rectangles are in a window, on each of its sides."""

import numpy as np
import pygame
import pytest

from lensrain.tools.live.screens import SurfaceScreen
from lensrain.tools.run.letterbox import Letterbox, scaled

each_turn = pytest.mark.parametrize("turns", range(4))


def marked(size, rect, turns=0):
    """The window's pixels, by x and y, that are in `rect`, after so many quarter turns."""
    inside = np.zeros(size, bool)
    x, y, width, height = rect
    inside[x : x + width, y : y + height] = True
    return np.rot90(inside, turns)


def rect_of(inside):
    places = np.argwhere(inside)
    return pygame.Rect(*places.min(axis=0).tolist(), *(np.ptp(places, axis=0) + 1).tolist())


def screen_of(inside, colour=(200, 200, 200), bars=(0, 0, 0)):
    surface = pygame.Surface(inside.shape, depth=32)
    pygame.surfarray.blit_array(surface, np.where(inside[..., None], colour, bars))
    return SurfaceScreen(surface)


@each_turn
@pytest.mark.parametrize(
    ("lit", "has_bars"),
    [
        ((20, 0, 160, 100), True),
        ((20, 0, 159, 100), True),  # An odd pixel was left over.
        ((40, 20, 120, 60), True),  # It was scaled by a whole number.
        ((60, 0, 80, 100), True),  # An upright game.
        ((20, 0, 150, 100), False),
        ((0, 42, 200, 16), False),  # A line of text.
    ],
)
def test_only_equal_bars_round_a_large_picture_count(lit, has_bars, turns):
    inside = marked((200, 100), lit, turns)
    found = Letterbox().find(screen_of(inside), None)
    assert found == (rect_of(inside) if has_bars else (0, 0, *inside.shape))


@pytest.mark.parametrize("colour", [(1, 0, 0), (0, 1, 0), (0, 0, 1)])
def test_the_least_light_of_any_colour_is_no_bar(colour):
    assert Letterbox().find(screen_of(marked((200, 100), (20, 0, 160, 100)), colour), None).left == 20


@each_turn
def test_coloured_bars_need_a_centred_viewport_and_to_be_plain_on_every_side(turns):
    def is_picture(viewport, lit):
        viewport, lit = (marked((200, 100), rect, turns) for rect in (viewport, lit))
        return Letterbox().find(screen_of(lit, bars=(0, 0, 90)), rect_of(viewport)) == rect_of(viewport)

    assert is_picture((20, 10, 160, 80), (20, 10, 160, 80))
    assert not is_picture((20, 10, 160, 80), (20, 10, 170, 80))
    assert not is_picture((10, 10, 160, 80), (10, 10, 160, 80))


@pytest.mark.parametrize(
    ("window", "picture", "dry"),
    [
        ((300, 100), (50, 0, 200, 100), (70, 10, 40, 20)),
        ((200, 160), (0, 30, 200, 100), (20, 40, 40, 20)),
        ((300, 100), (0, 0, 300, 100), (10, 5, 20, 10)),
        ((200, 160), (0, 0, 200, 160), (10, 5, 20, 10)),
    ],
)
def test_dry_follows_a_resized_picture_as_long_as_that_keeps_its_shape(window, picture, dry):
    letterbox = Letterbox()
    for frame in (marked((100, 50), (0, 0, 100, 50)), marked(window, picture)):
        letterbox.find(screen_of(frame), None)
    assert scaled([(10, 5, 20, 10)], *letterbox.scale()) == [dry]


def test_a_scaled_rectangle_takes_in_every_pixel_that_it_touches():
    assert scaled([(1, 3, 2, 2)], (10, 20), (1.75, 1.25)) == [(11, 23, 5, 4)]


@each_turn
@pytest.mark.parametrize("rect", [(20, 0, 30, 100), (20, 0, 160, 30), (0, 0, 60, 30)])
def test_a_dry_rectangle_is_hidden_by_the_picture_and_never_by_a_bar(rect, turns):
    picture, dry = (marked((200, 100), part, turns) for part in ((20, 0, 160, 100), rect))
    screen = screen_of(picture & ~dry)
    screen.keep()
    screen.hide([rect_of(dry)], rect_of(picture))
    assert np.array_equal(np.asarray(screen.read())[..., 0].T > 0, picture)
