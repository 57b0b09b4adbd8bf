"""The benchmark's plot."""

from pathlib import Path

from matplotlib.figure import Figure


def draw(
    path: Path,
    renderer: str,
    cases: dict[str, tuple[float, float]],
    by_pixels: dict[int, float],
    by_drops: dict[int, float],
) -> None:
    figure = Figure(figsize=(11, 3.4), dpi=90, layout="constrained")
    figure.suptitle(f"Update plus draw, in vignettes at 1280x720. {renderer}", fontsize=10)
    bars, *curves = figure.subplots(1, 3, width_ratios=(3, 2, 2))
    costs, limits = zip(*cases.values(), strict=True)
    bars.barh(list(cases), costs, label="cost")
    bars.scatter(limits, list(cases), marker="|", s=220, color="black", label="limit")
    bars.invert_yaxis()
    bars.legend()
    for axes, measured, label in zip(curves, (by_pixels, by_drops), ("pixels", "drops"), strict=True):
        first = next(iter(measured))
        axes.loglog(list(measured), list(measured.values()), "o-", label="third_person")
        axes.loglog(
            list(measured), [measured[first] * n / first for n in measured], ":", label="in proportion"
        )
        axes.set_xlabel(label)
        axes.minorticks_off()
        axes.set_xticks(list(measured), [f"{n:,}" for n in measured], fontsize=8)
        axes.set_yticks(list(measured.values()), [f"{cost:.1f}" for cost in measured.values()])
        axes.legend()
    figure.savefig(path)
