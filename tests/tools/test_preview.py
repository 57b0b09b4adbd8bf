"""`lensrain preview` and `lensrain profile`."""

import functools
import sys
import time
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from content_pipeline.cli import main as bake
from lensrain import LensRain, Profile
from lensrain.atlas import STOCK_PATH, Atlas
from lensrain.profiles import STOCK

from .. import glhost
from ..bake.painting import disc, painted, pear
from .scene import SCENE, SIZE, on_screen, press, saved, wet

WET = ("--profile", "bike_mounted")
BAR = 110  # rows at the bottom of the window, which keys and messages may cover
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs EGL, or a machine with no display")


def set_display(monkeypatch, setting):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    for name, value in setting.items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize("driver", [pytest.param("offscreen", marks=linux_only), "dummy", None])
def test_a_still_shows_the_scene_upside_down_in_drops_with_or_without_opengl(lensrain, monkeypatch, driver):
    set_display(monkeypatch, {"SDL_VIDEODRIVER": driver} if driver else {})
    result = lensrain("preview", "scene.png", *WET, "-o", "wet.png")
    assert result.status == 0
    assert ["without OpenGL" in line for line in result.errors] == [True] * (driver == "dummy")
    red, _, blue = saved("wet.png").astype(int).transpose(2, 0, 1)
    assert 0.02 < (red > blue)[:80].mean() < 0.07 and 0.02 < (blue > red)[100:].mean() < 0.07


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "P"])
def test_with_no_rain_the_still_is_the_picture(lensrain, mode):
    picture = Image.fromarray(SCENE[:177, :301]).convert(mode)
    picture.save("in.png")
    lensrain("preview", "in.png", "--intensity", 0, "-o", "dry.png")
    assert np.array_equal(saved("dry.png"), picture.convert("RGB"))


@pytest.mark.parametrize(
    ("name", "step"),
    [("in.png", np.uint16(257)), ("in.pgm", np.uint16(257)), ("in.tif", np.float32(1 / 255))],
)
def test_deep_grey_is_scaled_and_not_clipped(lensrain, name, step):
    Image.fromarray(SCENE[..., 0] * step).save(name)
    lensrain("preview", name, "--intensity", 0, "-o", "dry.png")
    assert np.array_equal(saved("dry.png")[..., 0], SCENE[..., 0])


@pytest.mark.parametrize("name", ["clip.gif", "clip.webp"])
def test_a_clip_moves(lensrain, name):
    assert lensrain("preview", "scene.png", *WET, "--frames", 4, "-o", name).status == 0
    with Image.open(name) as clip:
        first = np.asarray(clip.convert("RGB"))
        clip.seek(3)
        assert clip.n_frames == 4 and wet(np.asarray(clip.convert("RGB")), first).mean() > 0.02


def test_the_fov_option_zooms_a_tv_cameras_drops(lensrain):
    for fov in (60, 30):
        lensrain("preview", "scene.png", "--profile", "TV replay", "--fov", fov, "-o", f"{fov}.png")
    assert wet(saved("30.png")).sum() > 1.5 * wet(saved("60.png")).sum() > 0


@pytest.fixture
def live(lensrain):
    """Run the window, with a step after each given frame, and close it after the last."""

    def run(steps, *options):
        def each_flip(number):
            steps.get(number, lambda: None)()
            if number == max(steps):
                press(pygame.K_ESCAPE)

        result = lensrain("preview", "scene.png", *options, each_flip=each_flip)
        assert result.status == 0
        return result.errors, dict(enumerate(result.shown, 1))

    return run


def alarmed(frame):
    bar = frame[(frame[:, 0] == (20, 22, 26)).all(axis=-1)]
    return (np.abs(bar.astype(int) - (255, 150, 120)).max(axis=-1) < 25).sum() > 20


def same_rain(one, other):
    return np.array_equal(one[:-BAR], other[:-BAR])


def rides_out(live, spoil, mend, *arguments):
    """Paused, it keeps its rain and shows an alarm until the file is mended. Returns the one problem told."""
    steps = {1: lambda: press(pygame.K_p), 2: spoil, 6: mend, 10: lambda: None}
    [problem], frames = live(steps, *arguments)
    assert [alarmed(frames[n]) for n in (2, 6, 10)] == [False, True, False]
    assert same_rain(frames[6], frames[2]) and not same_rain(frames[10], frames[2])
    return problem


def test_the_window_follows_a_base_file_and_rides_out_a_mistake(live):
    base = Path("base.toml")
    base.write_text('base = "bike_mounted"')
    Path("mine.toml").write_text('base = "base.toml"')
    problem = rides_out(
        live,
        lambda: base.write_text('base = "bike_mounted"\nopacty = 0.2'),
        lambda: base.write_text('base = "bike_mounted"\nopacity = 0.2'),
        "--profile",
        "mine.toml",
    )
    assert "base.toml" in problem and "'opacity'" in problem


def test_the_window_follows_the_atlas_and_rides_out_a_half_written_one(live):
    path, cells = Path("drops.png"), Atlas.stock().cells
    Atlas(cells[:1]).save(path)
    problem = rides_out(
        live,
        lambda: path.write_bytes(path.read_bytes()[:900]),
        lambda: Atlas(cells[22:23]).save(path),
        *WET,
        "--textures",
        path,
    )
    assert "drops.png" in problem and "cut off" in problem


def test_the_window_follows_the_atlas_that_a_profile_names(live):
    path, cells = Path("drops.png"), Atlas.stock().cells
    Atlas(cells[:1]).save(path)
    Path("mine.toml").write_text('base = "bike_mounted"\ntextures = "drops.png"')
    problem = rides_out(live, path.unlink, lambda: Atlas(cells[22:23]).save(path), "--profile", "mine.toml")
    assert "mine.toml" in problem and "drops.png: no such file" in problem


def test_masks_give_the_picture_that_their_atlas_gives(lensrain):
    painted([(10, 10, 190, 100)], holes=[(20, 20, 180, 90)]).save("ring.png")
    bake(["ring.png", "--fill"])
    lensrain("preview", "scene.png", *WET, "--textures", "droplets.png", "-o", "baked.png")
    lensrain("preview", "scene.png", *WET, "--masks", "ring.png", "--fill", "-o", "direct.png")
    assert np.array_equal(saved("direct.png"), saved("baked.png"))


def test_the_window_bakes_each_save_and_shows_a_bad_masks_error(lensrain):
    disc().save("a.png")
    seen, deadline = [], time.monotonic() + 60

    def each_flip(number):
        frame = np.array(on_screen())
        if number == 1:
            press(pygame.K_p)
        elif number == 2:
            seen.append(frame)
            Path("a.png").write_bytes(b"")
        elif len(seen) == 1 and alarmed(frame):
            seen.append(frame)
            pear().save("a.png")
        elif (len(seen) == 2 and not alarmed(frame)) or time.monotonic() > deadline:
            seen.append(frame)
            press(pygame.K_ESCAPE)

    result = lensrain("preview", "scene.png", *WET, "--masks", "a.png", each_flip=each_flip)
    assert result.status == 0 and result.errors == ["lensrain preview: a.png: the file is empty"]
    assert same_rain(seen[1], seen[0]) and not same_rain(seen[2], seen[0])


def test_keys_reach_the_rain(live, monkeypatch, updates):
    events = []
    for event in ("splash", "wipe"):
        monkeypatch.setattr(LensRain, event, lambda _, event=event: events.append((event, len(updates))))
    rounds = [
        "3 up up right s ] f",
        "c down left left s [ - g",
        "1" + " up right =" * 14,
        "down left [ " * 14,
    ]

    def typed(names):
        return lambda: press(*map(pygame.key.key_code, names.split()))

    _, frames = live({nth: typed(names) for nth, names in enumerate([*rounds, ""], 1)})
    assert [(update.profile, update.intensity, update.camera) for update in updates[-4:]] == [
        (Profile.load("tv_replay"), 1.5, {"speed": 0.75, "fov_deg": 48, "spray": 1}),
        (Profile.load("bike_mounted"), 0.5, {"speed": 0.625, "fov_deg": 75, "spray": 0}),
        (Profile.load("third_person"), 4, {"speed": 1, "fov_deg": 5, "spray": 0}),
        (Profile.load("third_person"), 0, {"speed": 0, "fov_deg": pytest.approx(5 * 1.25**14), "spray": 0}),
    ]
    assert events == [("splash", len(updates) - 4), ("wipe", len(updates) - 3)]
    assert not same_rain(frames[2], frames[1])


def test_the_window_has_the_pictures_shape_hides_its_keys_and_closes(lensrain):
    def each_flip(number):
        assert number <= 2
        press(pygame.K_h) if number == 1 else pygame.event.post(pygame.event.Event(pygame.QUIT))

    with_keys, without = lensrain("preview", "scene.png", "--intensity", 0, each_flip=each_flip).shown
    assert without.shape == (405, 720, 3)
    assert (without[:190] == SCENE[0, 0]).all() and (without[215:] == SCENE[-1, 0]).all()
    assert np.flatnonzero(wet(with_keys, without).any(axis=1)).tolist() == list(range(355, 405))


def test_a_still_is_the_rain_that_its_options_describe(lensrain):
    options = "--seed", 3, "--intensity", 2, "--speed", 0.9, "--fov", 40, "--spray", 0.6
    lensrain("preview", "scene.png", *options, "-o", "wet.png")
    rain = LensRain(seed=3, intensity=2)
    rain.update(0, speed=0.9 * rain.top_speed, fov_deg=40, spray=0.6)
    rain.soak()
    with glhost.window(SIZE):
        assert not wet(saved("wet.png"), np.rint(glhost.rained_on(SCENE / 255, rain) * 255)).any()


def test_a_large_pictures_clip_is_reduced_and_runs_at_25_frames_a_second(lensrain):
    Image.fromarray(SCENE).resize((1600, 100)).save("wide.png")
    lensrain("preview", "wide.png", "--frames", 2, "-o", "a.gif")
    with Image.open("a.gif") as clip:
        assert (clip.size, clip.info["duration"]) == ((1280, 80), 40)


def test_no_output_may_replace_a_mask_in_a_folder(lensrain):
    Path("masks").mkdir()
    disc().save("masks/a.png")
    result = lensrain("preview", "scene.png", "--masks", "masks", "-o", "masks/a.png")
    assert result.status == 2 and "also an input" in result.errors[0]


def test_the_number_keys_pick_each_stock_profile_and_then_your_own(live, updates):
    Path("mine.toml").write_text("rate = 3")
    names = [*STOCK, "mine.toml"]
    steps = {1 + nth: functools.partial(press, pygame.K_1 + nth) for nth in range(len(names))}
    live(steps | {len(names) + 1: lambda: None}, "--profile", "mine.toml")
    rates = [update.profile.rate for update in updates]
    assert rates[-len(names) :] == [Profile.load(name).rate for name in names]


@pytest.mark.parametrize(
    ("text", "corners_are_wet"),
    [('base = "cockpit"', True), ('base = "cockpit"\nglass = [[0.3, 1], [0.5, 0.1], [0.7, 1]]', False)],
)
def test_only_an_outline_of_your_own_cuts_the_water_off(lensrain, text, corners_are_wet):
    Path("mine.toml").write_text(text)
    lensrain("preview", "scene.png", "--profile", "mine.toml", "-o", "wet.png")
    changed = wet(saved("wet.png"))
    assert changed[90:, 140:180].any()
    assert [changed[:40, :40].any(), changed[:40, -40:].any()] == [corners_are_wet] * 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.png", "-o", "a.png"], "gone.png: no such file"),
        (["scene.png", "-o", "scene.png"], "also an input"),
        (["scene.png", "-o", "a.mp4"], "must end in"),
        (["scene.png", "-o", "a.gif", "--frames", 9999], "--frames"),
        (["scene.png", "-o", "a.png", "--fov", 0.9], "--fov"),
        (["scene.png", "-o", "a.png", "--textures", "gone.png"], "gone.png: no such file"),
        (["scene.png", "--masks", "gone.png"], "gone.png: no such file"),
        (["scene.png", "--split"], "need --masks"),
        (["scene.png", "--masks", "scene.png", "--textures", STOCK_PATH], "leave one out"),
        (["scene.png", "-o", "a.png", "--spray", 2], "--spray"),
        (["scene.png", "--profile", "gone.toml"], "gone.toml"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(lensrain, tmp_path, arguments, cause):
    result = lensrain("preview", *arguments)
    [line] = result.errors
    assert result.status == 2 and cause in line
    assert [path.name for path in tmp_path.iterdir()] == ["scene.png"]
    assert np.array_equal(saved("scene.png"), SCENE)


@linux_only
@pytest.mark.parametrize("setting", [{}, {"SDL_VIDEODRIVER": "no-such-driver"}, {"DISPLAY": "stale"}])
def test_with_no_display_the_window_points_to_the_output_option(lensrain, monkeypatch, setting):
    set_display(monkeypatch, setting)
    result = lensrain("preview", "scene.png", each_flip=lambda _: press(pygame.K_ESCAPE))
    assert result.status == 2 and "add -o" in result.errors[-1]


def test_a_bad_mask_is_named_and_no_picture_is_written(lensrain):
    Image.new("L", (64, 64)).save("black.png")
    result = lensrain("preview", "scene.png", "--masks", "black.png", "-o", "a.png")
    assert result.status == 2 and "black.png" in result.errors[-1] and not Path("a.png").exists()


def test_a_printed_profile_loads_back_the_same(lensrain):
    Path("mine.toml").write_text('base = "cockpit"\nrate = 3')
    result = lensrain("profile", "mine.toml")
    Path("printed.toml").write_text(result.out)
    assert "rate = 3.0" in result.out.splitlines() and "# Unit: " in result.out
    assert Profile.load("printed.toml") == Profile.load("mine.toml") != Profile.load("cockpit")


def test_an_unknown_profile_lists_the_known_ones(lensrain):
    result = lensrain("profile", "helmet")
    assert (result.status, result.out) == (2, "") and "bike_mounted" in result.errors[0]
