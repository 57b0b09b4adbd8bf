"""The three kinds of picture, a mask, a normal map and a height map, and how each gives a drop's shape."""

from typing import NamedTuple

from PIL import Image

from lensrain.tools.bake_options import BakeOptions

from . import advice, blobs, channels, reading, surface_maps, uncertainty
from .reading import HALFWAY, Reading
from .surface_maps import NormalMap

# The default thresholds. A dome is at half its height, or half its tilt, well inside its outline.
_FOOT_OF_HEIGHTS, _FOOT_OF_NORMALS = 0.04, 0.2
_JUDGED_AT = 512  # pixels
_SAME_OUTLINE = 0.03  # of the area, by which two readings of it may differ
_SOLID_FROM, _SOLID_SHARE = 90, 0.6  # 8-bit levels above the edge, and how much of a mask is at least that


class MaskShape(NamedTuple):
    """`plane` is light in the drops and dark around them. At most one of the two maps is set."""

    plane: Image.Image
    notes: list[str]
    normal_map: NormalMap | None = None
    heights: Image.Image | None = None


def read(picture: Image.Image, options: BakeOptions) -> MaskShape:
    return {"normal": _normal_map, "height": _height_map}.get(options.read, _mask)(picture, options)


def _mask(picture: Image.Image, options: BakeOptions) -> MaskShape:
    if options.read == "auto" and _is_normal_map(picture):
        shape = _normal_map(picture, options)
        note = "looks like a normal map, and only its outline was used; add --read normal to bake its surface"
        # On black, one channel may hold the whole outline. On flat blue, none does.
        as_mask = _cut(reading.find_shape(picture), options, HALFWAY)
        one, other = (channels.is_light(_small_plane(plane)) for plane in (as_mask, shape.plane))
        is_whole = (one != other).sum() < _SAME_OUTLINE * other.sum()
        return MaskShape(as_mask if is_whole else shape.plane, [note, *shape.notes])
    found = reading.find_shape(picture, options.read)
    plane = _cut(found, options, HALFWAY)
    notes = advice.review(picture, found, plane, options)
    names_threshold = options.threshold is not None or any("--threshold" in note for note in notes)
    if options.read == "auto" and _is_height_map(picture, found):
        notes.append("may be a height map, and only its outline was used; --read height bakes its surface")
    elif not names_threshold and _is_soft(found):
        notes.append(
            "has no clear edge, so the bake could not tell where the drop ends and cut it halfway between "
            "its tones; --threshold moves the cut, and --read height takes the tones as heights"
        )
    return MaskShape(plane, found.doubts + notes + uncertainty.review(found, plane, options))


def _normal_map(picture: Image.Image, options: BakeOptions) -> MaskShape:
    small = _small(picture)
    if _is_grey(small):
        raise ValueError("it is grey, so it is no normal map; try --read height, or leave the option out")
    found, plane = _normal_maps_outline(picture, options)
    normal_map = NormalMap.of(small, channels.is_light(_small_plane(plane)))
    doubt = "its colours do not lean outward at the rim as a normal map's do; try it without --read normal"
    notes = advice.review(picture, found, plane, options._replace(read="normal"))
    return MaskShape(plane, notes if normal_map.is_certain else [doubt, *notes], normal_map)


def _normal_maps_outline(picture: Image.Image, options: BakeOptions) -> tuple[Reading, Image.Image]:
    if found := reading.in_alpha(picture):
        return found, _cut(found, options, HALFWAY)
    # The top of a drop is as flat as the glass, and so has the background's colour.
    found = reading.find_shape(picture, "key")
    return found, _cut(found, options._replace(fill=True), _FOOT_OF_NORMALS)


def _height_map(picture: Image.Image, options: BakeOptions) -> MaskShape:
    found = reading.find_shape(picture)
    heights = _heights_in_colour(picture, found)
    plane = _cut(found, options, HALFWAY if heights else _FOOT_OF_HEIGHTS)
    return MaskShape(plane, advice.review(picture, found, plane, options), heights=heights or found.plane)


def _heights_in_colour(picture: Image.Image, found: Reading) -> Image.Image | None:
    """The grey inside an outline that alpha gives, unless it is all one tone."""
    if found.channel != "alpha":
        return None
    grey = channels.plane(picture, "green")
    return grey if channels.Tones.of(grey, channels.binary(found.cut(), 254)) else None


def _is_normal_map(picture: Image.Image) -> bool:
    if len(channels.colours(picture)) == 1 or _is_grey(small := _small(picture)):
        return False
    try:
        _, plane = _normal_maps_outline(small, BakeOptions())
    except ValueError:  # It is one colour all over.
        return False
    return NormalMap.of(small, channels.is_light(plane)).is_certain


def _is_height_map(picture: Image.Image, found: Reading) -> bool:
    """Alpha that rises toward the middle is left out: nearly every soft sprite has that."""
    tones = _heights_in_colour(picture, found) if found.channel == "alpha" else found.plane
    if tones is None or found.is_dark or (found.channel == "alpha" and not found.tones.is_crisp):
        return False
    is_domed = surface_maps.is_domed(_small_plane(tones), channels.is_light(_small_plane(found.cut())))
    return is_domed and _is_grey(_small(picture))


def _is_soft(found: Reading) -> bool:
    """Soft alpha is usual, and draws a note only if the cut changes its shape."""
    if found.channel == "alpha":
        return False
    inside = _small_plane(found.cut()).histogram()[channels.MIDDLE_TONE + 1 :]
    return not found.tones.is_crisp or sum(inside[_SOLID_FROM:]) < _SOLID_SHARE * sum(inside)


def _cut(found: Reading, options: BakeOptions, default: float) -> Image.Image:
    plane = found.cut(default if options.threshold is None else options.threshold)
    return blobs.fill_holes(plane) if options.fill else plane


def _is_grey(colours: Image.Image) -> bool:
    red, green, blue, _ = colours.split()
    return red.tobytes() == green.tobytes() == blue.tobytes()


def _small(picture: Image.Image) -> Image.Image:
    return channels.reduced(picture, channels.reduction(picture.size, _JUDGED_AT))


def _small_plane(plane: Image.Image) -> Image.Image:
    return plane.reduce(channels.reduction(plane.size, _JUDGED_AT))
