"""A file's bytes to TOML values, with advice on the ways that people mistype a line."""

import re
import tomllib
from pathlib import Path
from typing import Any

_MAX_BYTES = 1 << 20
# In order of preference. Latin-1 has the five bytes that Windows-1252 lacks, which a comment may hold.
_NARROW = ["utf_8", "cp1252", "latin_1"]
_WIDE = ["utf_32", "utf_16", "utf_16_le", "utf_16_be"]
# Word processors and chat programs put these in. None can mean anything else in a profile.
_TYPOGRAPHY = str.maketrans("\u00a0\u2212\u201c\u201d\x93\x94", ' -""""', "\ufeff")
# Ways of typing a line that TOML refuses, and what to say about each.
_SLIPS = {
    r"=\s*-?\d+,\d": "write decimals with a point, as in 0.5",
    r"=\s*-?(\.\d|\d+\.(?!\d))": "put a digit on both sides of the point, as in 0.5",
    r"=\s*-?[\d.]+\s*[a-df-z%]": "write the number alone, with no unit",
    r'=\s*".*\\': "write a path with / in place of \\",
    r"=\s*[(\[]*\(": "write a list in square brackets, as in [1, 0.5, 0]",
    r"=\s*[^\W\d]": "put a name in double quotes",
    r"^\s*(//|;)": "start a comment with #",
    r"^[^=]*$": "write each line as key = value",
}


def load(path: Path, *, is_stock: bool) -> dict[str, Any]:
    return _parse(path.read_text("utf-8") if is_stock else _text(path))


def _text(path: Path) -> str:
    from charset_normalizer import from_bytes  # Only a game with a profile file waits for this import.

    with path.open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    # Left to rank them itself, the library takes a line or two of Windows-1252 for Chinese in UTF-16.
    encodings = _WIDE if b"\0" in data else _NARROW
    found = from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    text = str(min(found, key=lambda m: ("=" not in str(m), encodings.index(m.encoding)), default="\0"))
    if len(data) > _MAX_BYTES or "\0" in text or text.startswith("{\\rtf"):
        raise ValueError("is no profile: save it as plain TOML text, of 1 MB at most")
    return re.sub(r"\r+\n?", "\n", text).translate(_TYPOGRAPHY).rstrip("\x1a")


def _parse(text: str) -> dict[str, Any]:
    try:
        values = tomllib.loads(text)
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1 if place else -1].strip()
        advice = next((f": {say}" for slip, say in _SLIPS.items() if line and re.search(slip, line)), "")
        cause = str(error).replace("Cannot overwrite a value", "A key is given twice")
        raise ValueError(f"{cause} in {line!r:.80}{advice}") from None
    if not values:
        raise ValueError('is empty: a profile can start with base = "third_person"')
    return values
