"""Profiles as files, saved and typed in the ways that people do."""

import dataclasses
import pickle
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest

from lensrain import LensRain, Profile
from lensrain.atlas import STOCK_PATH

from ..rains import STOCK, profile, run

SAMPLES = Path(__file__).parent.parent / "samples"
TEXT = '# Pluie d\u00e9licate\nbase = "cockpit"\nrate = 12.0\ndefocus = 0.02\n'


def load(folder, content, name="mine.toml"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Profile.load(folder / name)


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        *(TEXT.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        *(TEXT.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "  \n\n\t")),
        TEXT.replace("12.0", "12"),
        TEXT.replace("rate", "Rate").replace("cockpit", "Cockpit "),
        TEXT.replace('"cockpit"', "\u201ccockpit\u201d").replace(" = ", "\u00a0=\u00a0"),
        TEXT + "version = 1.0",
    ],
)
def test_every_ordinary_way_of_saving_loads_the_same(tmp_path, content):
    assert load(tmp_path, content) == profile("cockpit", rate=12, defocus=0.02)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["rim=1", "rim = 1\n\n# \u00e9\n\n", "# \u00e9\r\nrim=1", "rim\u00a0=1"])
def test_a_file_of_a_few_bytes_loads_too(tmp_path, text, encoding):
    assert load(tmp_path, text.encode(encoding)) == Profile(rim=1)


def test_a_comment_in_another_code_page_does_no_harm(tmp_path):
    assert load(tmp_path, "# \u96e8\u3001\u98a8\nrim = 1".encode("shift_jis")) == Profile(rim=1)


@pytest.mark.parametrize("name", ["Third-Person", "third person", " THIRD_PERSON ", "ThirdPerson"])
def test_a_name_may_be_typed_loosely(name):
    assert Profile.load(name) == Profile.load("third_person")


def test_keys_may_be_typed_loosely_and_a_minus_may_be_typographic(tmp_path):
    assert load(tmp_path, 'Airflow-Y = \u22120.5\n"run speed" = 1\n\x1a') == Profile(
        airflow_y=-0.5, run_speed=1
    )


def test_a_file_is_found_from_home_and_with_the_extension_that_notepad_adds(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    load(tmp_path, "rate = 3", "mine.toml.txt")
    assert Profile.load("~/mine.toml").rate == 3
    load(tmp_path, "rate = 4", "mine.toml")
    assert Profile.load("~/mine.toml").rate == 4


def test_a_file_hides_one_of_the_first_stock_cameras_only_when_it_is_named_as_a_file(tmp_path, monkeypatch):
    stock = Profile.load("cockpit")
    monkeypatch.chdir(tmp_path)
    own = load(tmp_path, "rate = 3", "cockpit.toml")
    assert Profile.load("cockpit") == stock
    assert Profile.load("cockpit.toml") == Profile.load(Path("cockpit")) == own


def test_an_atlas_path_may_be_typed_as_on_windows(tmp_path):
    (tmp_path / "art").mkdir()
    shutil.copy(STOCK_PATH, tmp_path / "art" / "drops.png")
    assert Path(load(tmp_path, "textures = 'art\\drops.png'").textures) == tmp_path / "art" / "drops.png"


def test_an_unknown_profile_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"'drone'.*third_person, cockpit, tv_replay, bike_mounted"):
        LensRain("drone")


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("defocuss = 0.01", "'defocuss'.*nearest is 'defocus'"),
        ("defocus = 3", "defocus.*from 0 to 0.25, not 3"),
        ("defocus = nan", "defocus.*from 0 to 0.25"),
        ('opacity = "0.5"', "opacity must be a number from 0 to 1"),
        ("opacity = true", "opacity must be a number"),
        ("opacity = 0,5", "line 1.*with a point"),
        ("opacity = .5", "both sides"),
        ("opacity = 50%", "no unit"),
        ("opacity: 0.5", "key = value"),
        ("// soft\nrate = 1", "start a comment with #"),
        ("base = cockpit", "double quotes"),
        ('base = "C:\\profiles\\mine.toml"', "in place of"),
        ('base = "cokpit"', "unknown profile 'cokpit'"),
        ("base = 3", "base must be"),
        ('base = "mine.toml"', "loop"),
        ("rate = 1\nrate = 2\n", "given twice"),
        ("rate = 1\nRATE = 2\n", "given twice"),
        ("[profile]\nrate = 1", r"no sections.*\[profile\]"),
        ("radius_min = 0.3", "radius_min.*at most radius_max"),
        ('base = "cockpit"\nradius_min = 0.03\nradius_max = 0.02', "radius_min.*at most radius_max"),
        ("glass = [[0, 0], [1, 1]]", "glass must have 3"),
        ("tint = [120, 80, 40]", "tint.*from 0 to 1.*divide.*255"),
        ("tint = [1, 1.5, 0]", "tint.*from 0 to 1"),
        ("tint = [1, -0.5, 0]", "tint.*from 0 to 1"),
        ("tint = [255, 0, 0]", "divide.*255"),
        ("tint = [-0.5, 1, 1]", "tint.*from 0 to 1"),
        ("version = true", "version must"),
        ("opacity = 1.", "both sides"),
        ("; soft\nrate = 1", "start a comment with #"),
        ("version = 0", "version must"),
        ("version = 1.5", "version must"),
        ("tint = 0.5", "tint must be three numbers"),
        ('tint = "brown"', "tint must be three numbers"),
        ("tint = (1, 0, 0)", "square brackets"),
        ("rate = 1\nmist = thick\nveil = 0", "mist = thick"),
        ("murk = 2", "murk.*from 0 to 1"),
        ("textures = 3", "textures must be the path"),
        ('textures = "gone.png"', r"textures.*gone\.png: no such file"),
        ('textures = "mine.toml"', "textures.*not a picture"),
        ('textures = "art\\new.png"', "in place of"),
        ("version = 2\nnew_thing = 1", "version 2.*upgrade lensrain"),
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "no profile"),
        ("{\\rtf1 rate = 1}", "plain TOML"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, content, says):
    with pytest.raises(ValueError, match=rf"(?=.*mine\.toml).*{says}"):
        load(tmp_path, content)


def test_a_base_is_found_beside_the_file_and_a_longer_loop_is_refused(tmp_path):
    load(tmp_path, 'base = "tv_replay"\nrate = 1\nmist = 0', "first.toml")
    assert load(tmp_path, 'base = "first.toml"\nrate = 2') == profile("tv_replay", rate=2, mist=0)
    with pytest.raises(ValueError, match=r"loop.*first\.toml.*mine\.toml.*first\.toml"):
        load(tmp_path, 'base = "mine.toml"', "first.toml")


def test_assigning_a_file_again_reads_it_again(tmp_path):
    rain = LensRain()
    for rate in (3, 7):
        load(tmp_path, f"rate = {rate}")
        rain.profile = tmp_path / "mine.toml"
        assert rain.profile.rate == rate


def test_each_base_of_a_chain_is_found_beside_the_file_that_names_it(tmp_path):
    (tmp_path / "shared").mkdir()
    load(tmp_path, "rate = 3", "root.toml")
    load(tmp_path / "shared", "rate = 7", "root.toml")
    load(tmp_path / "shared", 'base = "root.toml"', "middle.toml")
    assert load(tmp_path, 'base = "shared/middle.toml"').rate == 7


def test_an_atlas_is_found_from_the_file_that_names_it(tmp_path, monkeypatch):
    art = tmp_path / "caf\u00e9\u00a0art"
    art.mkdir()
    shutil.copy(STOCK_PATH, art / "drops.png")
    load(art, 'textures = "drops.png"\ntint = [0.5, 0.25, 0]\nmurk = 1', "mud.toml")
    monkeypatch.chdir(art)
    mud = Profile.load("mud")
    assert (mud.textures, mud.tint, mud.murk) == (str(art / "drops.png"), (0.5, 0.25, 0), 1)
    assert Profile(textures=Path("drops.png")).textures == mud.textures
    assert load(tmp_path, 'base = "caf\\u00e9\\u00a0art/mud.toml"') == mud
    assert load(tmp_path, mud.to_toml()) == mud
    (art / "drops.png").unlink()
    assert load(art, 'base = "mud"\ntextures = ""').textures is None
    with pytest.raises(ValueError, match=r"mud\.toml: textures: .*drops\.png: no such file"):
        load(art, 'base = "mud"')


@pytest.mark.parametrize("name", STOCK)
def test_a_printed_profile_loads_back_the_same(tmp_path, name):
    original = profile(name, defocus=1 / 77)
    assert load(tmp_path, original.to_toml()) == original
    assert set(tomllib.loads(original.to_toml())) == {"version", *dataclasses.asdict(original)}


def test_a_stored_version_1_profile_loads_whole():
    stored = tomllib.loads((SAMPLES / "profile-v1.toml").read_text())
    loaded = Profile.load(SAMPLES / "profile-v1.toml")
    assert stored.pop("version") == 1
    assert len(stored) == 41
    for key, value in stored.items():
        assert np.array_equal(getattr(loaded, key), value), key


@pytest.fixture(params=["file", "two files", "replace", "replace after a pickle"])
def vary(request, tmp_path):
    """Each way to change some fields of a stock camera."""

    def varied(name, **changes):
        lines = "".join(f"{key} = {value}\n" for key, value in changes.items())
        if request.param == "file":
            return load(tmp_path, f'base = "{name}"\n{lines}')
        if request.param == "two files":
            load(tmp_path, f'base = "{name}"\nrim = 0.1', "first.toml")
            return load(tmp_path, f'base = "first.toml"\n{lines}')
        stock = Profile.load(name)
        if request.param == "replace after a pickle":
            stock = pickle.loads(pickle.dumps(stock))
        return dataclasses.replace(stock, **changes)

    return varied


@pytest.mark.parametrize("name", [*STOCK, "top_down"])
def test_the_users_radius_wins_over_the_stock_cameras(vary, name):
    small, large = vary(name, radius_max=0.0005), vary(name, radius_min=0.5)
    assert (small.radius_min, small.radius_max) == (0.0005, 0.0005)
    assert (large.radius_min, large.radius_max) == (0.5, 0.5)
    assert dataclasses.replace(small, radius_max=0.4).radius_min == Profile.load(name).radius_min
    with pytest.raises(ValueError, match="at most radius_max"):
        dataclasses.replace(small, radius_min=0.01)


@pytest.mark.parametrize(
    ("sources", "effect"),
    [
        (["rate"], "film"),
        (["mist"], "veil"),
        (["rate", "speck_rate"], "veil"),
        (["beads", "tracks"], "rivulets"),
        (["refraction", "rim"], "crescent"),
    ],
)
def test_an_inherited_effect_is_off_while_its_source_is(vary, sources, effect):
    stock, off = Profile.load("cockpit"), dict.fromkeys(sources, 0)
    assert getattr(stock, effect) > 0
    assert getattr(vary("cockpit", **off), effect) == getattr(Profile(**off), effect) == 0
    back_on = dataclasses.replace(vary("cockpit", **off), **dict.fromkeys(sources, 0.5))
    assert getattr(back_on, effect) == getattr(stock, effect)
    typed = float(str(getattr(stock, effect)))  # The user's own value wins, even if it is the stock one.
    assert getattr(vary("cockpit", **off, **{effect: typed}), effect) == typed


@pytest.mark.parametrize(
    ("source", "effect"),
    [("rate", "veil"), ("beads", "rivulets"), ("tracks", "rivulets"), ("rim", "crescent")],
)
def test_an_inherited_effect_stays_on_while_one_of_its_two_sources_is(source, effect):
    assert getattr(profile("cockpit", **{source: 0}), effect) == getattr(profile("cockpit"), effect)


@pytest.mark.parametrize("name", STOCK)
def test_a_lens_with_every_rate_at_zero_stays_dry_in_a_downpour(name):
    rain = LensRain(profile(name, rate=0, speck_rate=0, spray_rate=0), intensity=4, seed=1)
    assert len(run(rain, 2, speed=60, spray=0.5)) == 0


def test_a_games_own_top_down_comes_before_the_stock_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stock = Profile.load("top_down")
    own = load(tmp_path, "rate = 3", "top_down.toml")
    assert Profile.load("top_down") == load(tmp_path, 'base = "top_down"') == own == Profile(rate=3)
    load(tmp_path, 'base = "top_down"\nrate = 3', "top_down.toml")
    assert Profile.load("top_down") == dataclasses.replace(stock, rate=3)


def test_a_glass_of_none_is_rain_on_the_lens():
    assert profile("cockpit", glass=None) == profile("cockpit", glass=())


def test_a_profile_is_frozen_and_checks_what_replace_gives_it():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Profile().rate = 1
    with pytest.raises(ValueError, match="defocus"):
        profile(defocus=-0.01)


def test_a_damaged_profile_loads_or_is_refused_clearly(tmp_path):
    rng, whole, outcomes = np.random.default_rng(0), Profile.load("cockpit").to_toml().encode(), set()
    for _ in range(300):
        data = bytearray(whole[: rng.integers(1, 2 * len(whole))])
        for at in rng.integers(len(data), size=rng.integers(3)):
            data[at] = rng.integers(256)
        try:
            outcomes.add(type(load(tmp_path, bytes(data))))
        except ValueError as error:
            assert "mine.toml" in str(error)
            outcomes.add(ValueError)
    assert outcomes == {Profile, ValueError}
