"""Profile: one camera's rain, as data. The docs and `lensrain profile` take their text from here."""

import dataclasses
import functools
import os
import warnings
from pathlib import Path
from typing import Any

from .. import files
from ..arguments import checks
from ..atlas import Atlas
from . import inheritance, toml_file
from .fields import SPANS, Colour, Outline, Spec, atlas_path, colour, outline


def _group(title: str) -> Any:
    def field(default: Any, accepts: Any, unit: str, meaning: str) -> Any:
        """`accepts` is a number's lowest and highest value, or the check of another kind of value."""
        if callable(accepts):
            spec = Spec(title, meaning, unit, SPANS[accepts], None, accepts)
        else:
            span = "{:g} to {:g}".format(*accepts)
            spec = Spec(title, meaning, unit, span, accepts, lambda *given: checks.number(*given, *accepts))
        return dataclasses.field(default=default, metadata={"spec": spec})

    return field


_main, _arrival, _motion, _water, _look, _optics = map(
    _group, ("Main fields", "Arrival", "Motion", "Water", "Look", "Advanced optics")
)
_HEIGHTS, _RATE, _SHARE, _FACTOR = "frame heights", "drops a second", "share", "factor"
_SIZES = (0.0005, 0.5)


@dataclasses.dataclass(frozen=True, kw_only=True)
class Profile:
    """The settings of one camera's rain. Get one with `Profile.load`, and vary it with `dataclasses.replace`.

    Rates are for a whole 16:9 frame at intensity 1. A smaller glass catches less.
    """

    rate: float = _main(8.0, (0, 5000), _RATE, "How many drops land while the camera is at rest")
    radius_min: float = _main(0.006, _SIZES, _HEIGHTS, "The radius of the smallest drop that lands")
    radius_max: float = _main(0.03, _SIZES, _HEIGHTS, "The radius of the largest drop that lands")
    lifetime: float = _main(
        6.0, (0.2, 45), "seconds", "The longest time that a drop stays before it has faded away"
    )
    opacity: float = _main(0.9, (0, 1), _SHARE, "How fully a drop hides what lies behind it")
    defocus: float = _main(
        0.006, (0, 0.25), _HEIGHTS, "How far out of focus the water is, as the radius of the blur"
    )
    refraction: float = _main(
        1.25,
        (0, 4),
        _FACTOR,
        "How wide a view each drop shows. 1 is physically correct for a 60 degree camera",
    )
    tint: Colour = _main(
        (1.0, 1.0, 1.0),
        colour,
        "sRGB [r, g, b]",
        "The colour of the liquid, which is strongest where it is thick",
    )
    murk: float = _main(0.0, (0, 1), _SHARE, "How cloudy the liquid is. At 1 it is opaque")

    size_skew: float = _arrival(
        2.5,
        (0, 10),
        "exponent",
        "How much rarer large drops are than small ones. At 0 all sizes are equally likely",
    )
    speck_rate: float = _arrival(0.0, (0, 5000), _RATE, "How many specks, which are tiny drops, land as well")
    speck_radius: float = _arrival(0.004, _SIZES, _HEIGHTS, "The radius of the largest speck")
    speck_limit: float = _arrival(
        0.0,
        (0, 16384),
        "specks",
        "Specks stop landing once the frame holds this many, or fewer in light rain. 0 is no limit",
    )
    headwind: float = _arrival(1.0, (0, 10), _FACTOR, "How much extra rain the camera runs into at top speed")
    spray_rate: float = _arrival(
        200.0, (0, 5000), _RATE, "How many drops land when the camera is deep in another vehicle's spray"
    )
    spread: float = _arrival(0.2, (0, 1), _SHARE, "How far a drop spreads past its final size as it lands")
    glass: Outline = _arrival(
        (),
        outline,
        "[x, y] points",
        "A windscreen's outline, from 0 to 1 across and down the frame. With none, rain lands everywhere",
    )

    slide_radius: float = _motion(
        0.025, (0, 0.5), _HEIGHTS, "Gravity pulls drops loose from about this radius. At 0 it moves none"
    )
    blow_radius: float = _motion(
        0.005,
        (0, 0.5),
        _HEIGHTS,
        "The airflow at top speed pulls drops loose from about this radius. At 0 it moves none",
    )
    run_speed: float = _motion(
        0.1,
        (0, 2),
        "frame heights a second",
        "How fast a drop runs under twice the force that pulls it loose. At 0 no drop moves",
    )
    airflow_y: float = _motion(
        0.5,
        (-1, 2),
        "glass heights",
        "The point that the air spreads out from, measured down the glass. Above 1, water is blown upward",
    )
    inertia: float = _motion(0.5, (0, 2), _FACTOR, "How hard braking and cornering push the water")
    stutter: float = _motion(0.5, (0, 1), _SHARE, "How much running drops stop, start and wander")
    stretch: float = _motion(0.6, (0, 2), _FACTOR, "How much a drop lengthens as it runs")

    evaporation: float = _water(0.3, (0, 1), _SHARE, "How fast drops shrink as they dry. Small ones go first")
    merging: float = _water(
        1.0,
        (0, 1),
        _SHARE,
        "How readily drops merge: at 1 when they touch, at 0.5 when they half overlap, and at 0 never",
    )
    lobes: float = _water(1.0, (0, 1), _SHARE, "How often two merged drops keep a lumpy outline")
    shrink: float = _water(
        1.0,
        (0, 1),
        _SHARE,
        "How much a drop shrinks and flattens as it fades. At 0 it only turns transparent",
    )
    rivulets: float = _water(
        0.3,
        (0, 1),
        _SHARE,
        "How long the trail of water behind a running drop lasts. 1 is 5 seconds, or more where water stays",
    )
    beads: float = _water(
        0.3,
        (0, 1),
        _SHARE,
        "How many small drops a running drop leaves behind. Above 0.3, some drops also land as beads",
    )
    tracks: float = _water(0.5, (0, 1), _SHARE, "How strongly drops follow the wet track of an earlier one")
    mist: float = _water(0.25, (0, 1), "opacity", "How thick the fine mist gets that builds up in spray")
    veil: float = _water(0.0, (0, 1), "opacity", "How thick the haze gets that rain leaves between the drops")
    film: float = _water(
        0.5,
        (0, 1),
        _SHARE,
        "How deep a sheet of water a downpour leaves on the glass. It starts at about intensity 1.6",
    )
    splash: float = _water(1.0, (0, 2), _FACTOR, "How large a sheet of water splash() throws")
    wipe_interval: float = _water(
        0.0, (0, 600), "seconds", "The time between automatic wipes. At 0 there are none"
    )
    wipe_ridge: float = _water(0.7, (0, 1), _SHARE, "How large a wave of water a wiper pushes ahead of it")
    wipe_streaks: float = _water(0.15, (0, 1), "opacity", "How strong the streaks are that a wiper leaves")

    textures: str | None = _look(
        None,
        atlas_path,
        "path",
        "The file of this camera's own baked drop shapes. With none, it has the stock shapes",
    )
    variety: float = _look(
        1.0, (0, 1), _SHARE, "How much drops differ in shape. At 0 all have the atlas's first shape"
    )
    rim: float = _look(0.5, (0, 1), _SHARE, "How dark the edge of a drop is. 1 is physically correct")
    bokeh: float = _look(
        3.0,
        (0, 20),
        _FACTOR,
        "How bright lamps are in the water, where they show as glints or discs. 1 is physically correct",
    )
    shutter: float = _look(
        0.0, (0, 0.1), "seconds", "How long the shutter is open, which smears running drops"
    )
    zoom_size: float = _look(
        0.0,
        (0, 2),
        "exponent",
        "How much drops grow as the camera zooms in from 60 degrees. At 1 they grow as the scene does",
    )
    zoom_blur: float = _look(
        0.0,
        (0, 2),
        "exponent",
        "How much the blur grows as the camera zooms in. At 1 it grows as the scene does",
    )

    joining: float = _optics(
        1.0,
        (0, 1),
        _SHARE,
        "How fully blurred drops blend into one surface when they are drawn as a crowd. At 0 they overlap",
    )
    ripple: float = _optics(
        1.0, (0, 4), _FACTOR, "How much the ripples in a sheet of water distort the scene"
    )
    squeeze: float = _optics(
        0.8,
        (0, 1),
        _SHARE,
        "How much a drop squeezes the scene sideways. At 1 its view has the shape of the frame",
    )
    evenness: float = _optics(
        0.35,
        (0, 1),
        _SHARE,
        "How evenly the scene is spread over a drop. 0 is physically correct, with most of it near the edge",
    )
    pull: float = _optics(
        0.65,
        (0, 1),
        _SHARE,
        "How far each drop's view moves from its own place to the frame's centre. At 1 all look alike",
    )
    sky_bias: float = _optics(
        0.5, (0, 1), _SHARE, "How much pull is turned upward, so that drops show more sky"
    )
    rim_width: float = _optics(
        0.3, (0, 1), _SHARE, "How wide the dark edge is. At 1 it is as wide as it was baked"
    )
    crescent: float = _optics(
        0.5,
        (0, 1),
        _SHARE,
        "How much the water catches the sky and the ground beyond the frame. At 0 it shows only the frame",
    )
    slant: float = _optics(
        0.0,
        (0, 1),
        _SHARE,
        "How far the dark edge shifts in drops away from the frame's centre. 1 is physically correct",
    )

    # No field, so it is neither compared nor written. `dataclasses.replace` still hands it to the copy.
    _inherited: dataclasses.InitVar[inheritance.Inheritance | None] = None

    def __post_init__(self, _inherited: inheritance.Inheritance | None) -> None:
        values = {name: spec.check(name, getattr(self, name)) for name, spec in SPECS.items()}
        inherited = inheritance.resolve(values, _DEFAULT_EFFECTS if _inherited is None else _inherited)
        values |= {name: value.used for name, value in inherited.items()}
        vars(self).update(values, _inherited=inherited)
        if self.radius_min > self.radius_max:
            raise ValueError(
                f"radius_min ({self.radius_min:g}) must be at most radius_max ({self.radius_max:g})"
            )

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickling makes two objects of each inherited number, and they must be one again."""
        vars(self).update(state)
        vars(self).update({name: value.used for name, value in state.get("_inherited", {}).items()})

    @classmethod
    def load(cls, name_or_path: "str | os.PathLike[str]") -> "Profile":
        """A stock profile by name, or a TOML file."""
        return cls(**vars(load_with_files(name_or_path)[0]))

    def to_toml(self) -> str:
        """Every field with its meaning, unit and range. The text loads back to the same profile."""
        return toml_file.write(vars(self), SPECS)


SPECS: dict[str, Spec] = {field.name: field.metadata["spec"] for field in dataclasses.fields(Profile)}
_DEFAULT_EFFECTS = inheritance.inherit({name: getattr(Profile, name) for name in inheritance.SOURCES})


def load_with_files(name_or_path: "str | os.PathLike[str]") -> tuple[Profile, list[Path]]:
    """A profile, and the TOML files that it came from: the one named, and then its bases."""
    chain = toml_file.read(name_or_path, SPECS)
    profile = Profile()
    for path, values in reversed(chain.items()):
        try:
            is_stock = path in toml_file.STOCK_FILES
            profile = _stock_camera(values) if is_stock else dataclasses.replace(profile, **values)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{path}: {error}") from None
    if profile.textures:
        named_by = next(path for path, values in chain.items() if "textures" in values)
        with files.naming(f"{named_by}: textures"):
            _check_atlas(files.stamp(Path(profile.textures)))
    return profile, list(chain)


def load_cached(name_or_path: "str | os.PathLike[str]") -> Profile:
    """As `Profile.load`, but a stock camera is read once: a game may assign its name on every frame."""
    path = toml_file.find(name_or_path, Path())
    return _load_once(path) if path in toml_file.STOCK_FILES else Profile.load(name_or_path)


_load_once = functools.cache(Profile.load)


def _stock_camera(values: dict[str, Any]) -> Profile:
    """Whoever builds on it inherits every number."""
    camera = Profile(**values, _inherited={})
    numbers = {name: getattr(camera, name) for name, spec in SPECS.items() if spec.limits}
    return dataclasses.replace(camera, _inherited=inheritance.inherit(numbers))


@functools.lru_cache  # A game may assign its profile's path on every frame.
def _check_atlas(stamp: files.Stamp) -> None:
    with warnings.catch_warnings(action="ignore"):  # Whoever draws with the atlas gives its warnings.
        Atlas.load(stamp[0])
