"""What a user set wins over what they inherited from a stock camera or a default.

Stock cameras are retuned and gain new effects, and a profile that was built on one must still mean the same.
`dataclasses.replace` does not say which fields it was given, but it passes the others on as the very same
objects. So a field is still inherited for as long as it holds the object that it inherited.
"""

from typing import Any, NamedTuple


class Inherited(NamedTuple):
    original: Any  # As the stock camera or the default has it.
    used: Any  # After it has given way to the user's values.


Inheritance = dict[str, Inherited]

# An inherited effect is off when the user has set every field in one of its groups to 0.
SOURCES: dict[str, list[tuple[str, ...]]] = {
    "film": [("rate",)],
    "veil": [("mist",), ("rate", "speck_rate")],
    "rivulets": [("beads", "tracks")],
    "crescent": [("refraction", "rim")],
}


def inherit(values: dict[str, Any]) -> Inheritance:
    return {name: Inherited(value, value) for name, value in values.items()}


def resolve(values: dict[str, Any], inheritance: Inheritance) -> Inheritance:
    """The fields that are still inherited, each with a value that suits the fields that the user set."""
    originals = {name: old.original for name, old in inheritance.items() if values[name] is old.used}
    used = values | originals

    if used["radius_min"] > used["radius_max"]:
        if "radius_min" in originals:
            used["radius_min"] = used["radius_max"]
        elif "radius_max" in originals:
            used["radius_max"] = used["radius_min"]

    def turned_off(group: tuple[str, ...]) -> bool:
        set_by_user = any(name not in originals for name in group)
        return set_by_user and all(values[name] == 0 for name in group)

    for effect, groups in SOURCES.items():
        if effect in originals and any(map(turned_off, groups)):
            used[effect] = 0.0
    return {name: Inherited(original, used[name]) for name, original in originals.items()}
