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
    """Get one with `Profile.load`, and vary it with `dataclasses.replace`.

    Rates are for a whole 16:9 frame at intensity 1. A smaller glass catches less.
    """

    rate: float = _main(8.0, (0, 5000), _RATE, "Drops that land while the camera is at rest")
    radius_min: float = _main(0.006, _SIZES, _HEIGHTS, "The smallest drop that lands")
    radius_max: float = _main(0.03, _SIZES, _HEIGHTS, "The largest drop that lands")
    lifetime: float = _main(6.0, (0.2, 45), "seconds", "The longest that a drop lasts before it has faded")
    opacity: float = _main(0.9, (0, 1), _SHARE, "How fully a drop hides what lies behind it")
    defocus: float = _main(0.006, (0, 0.25), _HEIGHTS, "How blurred the water is: the blur disc's radius")
    refraction: float = _main(
        1.25, (0, 4), _FACTOR, "How much of the scene a drop shows; 1: physically correct at 60 degrees"
    )
    tint: Colour = _main(
        (1.0, 1.0, 1.0), colour, "sRGB [r, g, b]", "The liquid's colour, strongest where it is thick"
    )
    murk: float = _main(0.0, (0, 1), _SHARE, "How cloudy the liquid is; 1: opaque")

    size_skew: float = _arrival(2.5, (0, 10), "exponent", "How much rarer large drops are; 0: sizes are even")
    speck_rate: float = _arrival(0.0, (0, 5000), _RATE, "Specks that land besides the drops")
    speck_radius: float = _arrival(0.004, _SIZES, _HEIGHTS, "The largest speck")
    speck_limit: float = _arrival(
        0.0, (0, 16384), "specks", "No more specks land on a frame that holds this many; 0: no limit"
    )
    headwind: float = _arrival(1.0, (0, 10), _FACTOR, "Extra rain that the camera runs into at top speed")
    spray_rate: float = _arrival(200.0, (0, 5000), _RATE, "Drops that land deep in another vehicle's spray")
    spread: float = _arrival(0.2, (0, 1), _SHARE, "How far a drop overshoots its size as it lands")
    glass: Outline = _arrival(
        (),
        outline,
        "[x, y] points",
        "The windscreen's outline, 0 to 1 from the top left; none: rain on the lens",
    )

    slide_radius: float = _motion(0.025, (0, 0.5), _HEIGHTS, "The size that gravity pulls loose; 0: none")
    blow_radius: float = _motion(
        0.005, (0, 0.5), _HEIGHTS, "The size that the airflow at top speed pulls loose; 0: none"
    )
    run_speed: float = _motion(
        0.1, (0, 2), "frame heights a second", "A drop's speed under twice the force that frees it; 0: still"
    )
    airflow_y: float = _motion(
        0.5, (-1, 2), "glass heights", "How far down the glass the air parts; above 1 it drives water up"
    )
    inertia: float = _motion(0.5, (0, 2), _FACTOR, "How hard braking and cornering push the water")
    stutter: float = _motion(0.5, (0, 1), _SHARE, "How much running drops stop, start and wander")
    stretch: float = _motion(0.6, (0, 2), _FACTOR, "How much longer a fast drop is than one at rest")

    evaporation: float = _water(0.3, (0, 1), _SHARE, "How fast drops shrink, the small ones first")
    merging: float = _water(1.0, (0, 1), _SHARE, "How close drops join: 1 as they touch, 0.5 half overlapped")
    lobes: float = _water(1.0, (0, 1), _SHARE, "How readily merged drops keep a lobed outline")
    shrink: float = _water(
        1.0, (0, 1), _SHARE, "How much a fading drop shrinks and flattens; 0: it turns clear"
    )
    rivulets: float = _water(0.3, (0, 1), _SHARE, "How long a running drop's trail lasts; 1: up to 5 s")
    beads: float = _water(0.3, (0, 1), _SHARE, "How many beads a running drop leaves behind")
    tracks: float = _water(0.5, (0, 1), _SHARE, "How strongly a wet track attracts later drops")
    mist: float = _water(0.25, (0, 1), "opacity", "The fine mist that builds up in spray")
    veil: float = _water(0.0, (0, 1), "opacity", "The haze that rain leaves between the drops")
    film: float = _water(0.5, (0, 1), _SHARE, "How deeply a downpour, from intensity 1.6, floods the glass")
    splash: float = _water(1.0, (0, 2), _FACTOR, "The size of the film that splash() throws")
    wipe_interval: float = _water(0.0, (0, 600), "seconds", "Time between automatic wipes; 0: none")
    wipe_ridge: float = _water(0.7, (0, 1), _SHARE, "The wave of water that a wiper pushes ahead of it")
    wipe_streaks: float = _water(0.15, (0, 1), "opacity", "The streaks that the wiper leaves")

    textures: str | None = _look(
        None,
        atlas_path,
        "path",
        "This camera's own baked atlas, found from the file's folder; none: the stock one",
    )
    variety: float = _look(1.0, (0, 1), _SHARE, "How much drops differ; 0: all are the atlas's first shape")
    rim: float = _look(
        0.5, (0, 1), _SHARE, "How dark total reflection makes a drop's rim; 1: physically correct"
    )
    bokeh: float = _look(
        3.0, (0, 20), _FACTOR, "Brightness of lamps in drops, as discs or glints; 1: physically correct"
    )
    shutter: float = _look(
        0.0, (0, 0.1), "seconds", "How long the shutter is open, which smears running drops"
    )
    zoom_size: float = _look(
        0.0, (0, 2), "exponent", "Drops grow with the zoom from 60 degrees to this power"
    )
    zoom_blur: float = _look(0.0, (0, 2), "exponent", "The blur disc grows with the zoom to this power")

    joining: float = _optics(
        1.0,
        (0, 1),
        _SHARE,
        "How fully water that touches is one surface; 0: sprites overlap, which is faster",
    )
    ripple: float = _optics(1.0, (0, 4), _FACTOR, "How much a film's ripples warp the scene")
    squeeze: float = _optics(
        0.8, (0, 1), _SHARE, "At 1 a drop shows as much of the frame's width as its height"
    )
    evenness: float = _optics(
        0.35,
        (0, 1),
        _SHARE,
        "Spreads the scene evenly over a drop; 0: physically correct, most of it at the rim",
    )
    pull: float = _optics(
        0.65, (0, 1), _SHARE, "Moves a drop's view from its own place to the frame's centre"
    )
    sky_bias: float = _optics(
        0.5, (0, 1), _SHARE, "Pulls less from above and more from below, so drops show more sky"
    )
    rim_width: float = _optics(0.3, (0, 1), _SHARE, "How wide the dark rim is; 1: as baked")
    crescent: float = _optics(
        0.5, (0, 1), _SHARE, "How much a drop's lower edge catches the sky, and its upper edge the ground"
    )
    slant: float = _optics(
        0.0,
        (0, 1),
        _SHARE,
        "Makes the rim a crescent toward the frame's edge; 1: physically correct; above 0 is slower",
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
