"""`python -m docs.profile_fields` writes the table of fields in profiles.md, from the code."""

import itertools
from pathlib import Path

from lensrain import Profile
from lensrain.profiles import SPECS

PAGE = Path(__file__).with_name("profiles.md")
MARK = "<!-- From here on, `python -m docs.profile_fields` writes this page. -->\n"


def page() -> str:
    lines, defaults = [], Profile()
    for group, fields in itertools.groupby(SPECS.items(), lambda field: field[1].group):
        lines += [
            "",
            f"### {group}",
            "",
            "| Field | Meaning | Unit | Range | Default |",
            "|---|---|---|---|---|",
        ]
        for name, spec in fields:
            value = getattr(defaults, name)
            default = f"{value:g}" if spec.limits else ", ".join(f"{v:g}" for v in value or ()) or "none"
            lines.append(f"| `{name}` | {spec.meaning} | {spec.unit} | {spec.span} | {default} |")
    return PAGE.read_text(encoding="utf-8").split(MARK)[0] + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
