"""Streets between two families, and a village lifted on to a bowl."""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from mlintro import SVC, StandardScaler, logistic_loss, plots
from mlintro.core.types import Floats
from mlintro.datasets import Dataset
from mlintro.plots import BLUE, COLOURS, INK, MARKERS, MODEL, MUTED, ORANGE

# The tilt in degrees, the share of the full height, what else is drawn, and a caption.
LIFTING = [
    (0, 0, "", "From above, no straight line can part the rings."),
    (45, 0, "", "Walk round to look from the side."),
    (80, 0, "", "The village lies flat on the ground."),
    (80, 0.5, "", "Lift each house. The further out it is, the higher it goes."),
    (80, 1, "", "The houses now sit on the sides of a bowl."),
    (84, 1, "sheet", "A **flat sheet** slides between the two families."),
    (65, 1, "sheet, cut", "Mark where the sheet cuts the bowl."),
    (35, 1, "sheet, cut", "Climb back up, keeping an eye on the mark."),
    (0, 1, "cut", "From above, the flat cut is a **circle**."),
]


def _field(homes: Floats) -> Axes:
    _, ax = plt.subplots(figsize=(4.6, 3.9))
    ax.set(xlim=(0, 11), ylim=(0, 9), aspect="equal", xticks=range(12))
    ax.set(yticks=range(10), xlabel="Squares east", ylabel="Squares north")
    ax.grid(True)
    ax.plot(*homes[:2].T, "o", color=BLUE, ms=10, mew=0, label="the Dales", zorder=3)
    ax.plot(*homes[2:].T, "X", color=ORANGE, ms=11, mew=0, label="the Hills", zorder=3)
    for name, home in zip("PQRS", homes, strict=False):
        x, y = home + (-0.5 if name in "PQ" else 0.5)
        ax.text(x, y, name, ha="center", va="center", weight="bold")
    plots.legend(ax)
    return ax


def _pave(ax: Axes, across: Floats, near: float, far: float) -> None:
    """The street on which `point @ across` runs from `near` to `far`."""
    along = 200 * np.array([-across[1], across[0]]) / np.linalg.norm(across)
    middles = np.outer([near, (near + far) / 2, far], across / (across @ across))
    lines = [np.array([middle - along, middle + along]) for middle in middles]
    edge = np.vstack([lines[0], lines[2][::-1]])
    ax.fill(*edge.T, color=MODEL, alpha=0.13, lw=0, zorder=0)
    for line, style in zip(lines, ["--", "-", "--"], strict=True):
        ax.plot(*line.T, style, color=INK, lw=1)


def turning(homes: Floats) -> Callable[[float], str]:
    """The widest street that fits at one angle."""
    ax = _field(homes)

    def draw(angle: float) -> str:
        across = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        near, far = (homes[:2] @ across).max(), (homes[2:] @ across).min()
        _pave(ax, across, near, far)
        return f"At this angle, the street can be **{far - near:.2f} squares** wide."

    return draw


def moving(homes: Floats, family: list[str]) -> Callable[[tuple[int, int]], str]:
    """The widest street, wherever the last house is put."""
    ax = _field(homes[:3])
    before = SVC(kernel="linear", C=1000, tol=1e-9).fit(homes, family)

    def draw(point: tuple[int, int]) -> str:
        moved = np.vstack([homes[:3], point])
        laid = SVC(kernel="linear", C=1000, tol=1e-9).fit(moved, family)
        _pave(ax, laid.coef_[0], -laid.intercept_[0] - 1, -laid.intercept_[0] + 1)
        x, y = point
        ax.plot(x, y, "X", color=ORANGE, ms=11, mew=0, zorder=3)
        ax.text(x + 0.65, y - 0.65, "S", ha="center", va="center", weight="bold")
        ax.plot(*laid.support_vectors_.T, "o", ms=16, mfc="none", mec=INK)
        off_the_road = before.decision_function([point])[0] > 1 - 1e-6
        assert np.allclose(laid.coef_, before.coef_) == off_the_road
        *others, last = ["PQRS"[i] for i in laid.support_]
        return (
            f"The street is **{2 / np.linalg.norm(laid.coef_):.2f} squares** wide, "
            f"and is held in place by **{', '.join(others)} and {last}**."
        )

    return draw


def hinge(standing: list[float]) -> None:
    """A Hill's fine at every score, beside log loss. Crosses mark `standing`."""
    _, ax = plt.subplots(figsize=(5, 3.2))
    scores, dots = np.linspace(-2, 3.5, 111), np.array(standing)
    ax.axvspan(-1, 1, color=MODEL, alpha=0.13, lw=0)
    for kerb, name in (-1, "Dales' kerb"), (1, "Hills' kerb"):
        ax.axvline(kerb, linestyle="--", color=INK, lw=1)
        ax.text(kerb + 0.1, 3, name, va="top")
    ax.plot(scores, np.maximum(0, 1 - scores), color=MODEL, label="hinge loss")
    ax.plot(scores, logistic_loss(scores, True), ":", color=MUTED, label="log loss")
    ax.plot(dots, np.maximum(0, 1 - dots), "X", color=ORANGE, ms=10, mew=0)
    ax.set(xlabel="A Hill's score", ylabel="Her fine", yticks=range(4))
    ax.set(xlim=(-2, 3.5), ylim=(-0.2, 3.1))
    plots.legend(ax)


def softening(clinic: Dataset, machines: dict[float, SVC]) -> Callable[[float], str]:
    """The street for each C. The machines were fitted to standardised features."""
    _, ax = plt.subplots(figsize=(5, 3.7))
    plots.classes(clinic.X, clinic.y, ax=ax)
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    ax.set(xlabel="Age (years)", ylabel="Tumour size (cm)")
    ax.plot([], [], "o", ms=9, mfc="none", mec=INK, mew=0.8, label="support vector")
    plots.legend(ax)
    scale = StandardScaler().fit(clinic.X)

    def draw(C: float) -> str:
        machine = machines[C]
        across, held = machine.coef_[0] / scale.scale_, machine.support_
        middle = across @ scale.mean_ - machine.intercept_[0]
        _pave(ax, across, middle - 1, middle + 1)
        ax.plot(*clinic.X[held].T, "o", ms=10, mfc="none", mec=INK, mew=0.8)
        wrong = np.sum(machine.predict(scale.transform(clinic.X)) != clinic.y)
        return (
            f"With C = {C:,g}, **{len(held)} of the {len(clinic.y)}** patients are "
            f"support vectors, and {wrong} are on the wrong side of the middle line."
        )

    return draw


def crossroads(corners: Floats, machine: SVC, tent: tuple[int, int]) -> None:
    """Two Dales and then two Hills, with the street that bends between them."""
    _, ax = plt.subplots(figsize=(4.4, 4))
    east, north = np.meshgrid(np.linspace(-1.5, 2.5, 80), np.linspace(-1.5, 2.6, 80))
    grid = np.column_stack([east.ravel(), north.ravel()])
    scores = machine.decision_function(grid).reshape(east.shape).round(6)
    ax.contourf(east, north, scores, [-1, 1], colors=MODEL, alpha=0.13)
    ax.contour(east, north, scores, [-1, 1], colors=INK, linewidths=1, linestyles="--")
    ax.contour(east, north, scores, [0], colors=INK, linewidths=1)
    ax.plot(*corners[:2].T, "o", color=BLUE, ms=10, mew=0, label="the Dales")
    ax.plot(*corners[2:].T, "X", color=ORANGE, ms=11, mew=0, label="the Hills")
    ax.plot(*tent, "^", color=INK, ms=9, mew=0, label="a tent")
    ax.set(xticks=range(-1, 3), yticks=range(-1, 3), aspect="equal")
    ax.set(xlabel="Squares east", ylabel="Squares north")
    plots.legend(ax)


def lifting(rings: Dataset, slab: SVC) -> Callable[[int], str]:
    """The steps of LIFTING. `slab` was fitted to east, north and height."""
    lean, steep, level = slab.coef_[0, :2], slab.coef_[0, 2], slab.intercept_[0]
    centre, turn = -lean / (2 * steep), np.linspace(0, 2 * np.pi, 41)
    hoop = np.c_[np.cos(turn), np.sin(turn)]
    cut = centre + np.sqrt(centre @ centre - level / steep) * hoop
    sheet = 1.3 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    ribs = [np.outer(np.linspace(-1.2, 1.2, 15), way) for way in hoop[:20:5]]
    families = list(zip(["inner", "outer"], COLOURS, MARKERS, strict=False))
    _, ax = plt.subplots(figsize=(4.6, 4))
    ax.set(xlim=(-1.8, 1.8), ylim=(-1.6, 1.52), aspect="equal")
    ax.axis("off")
    for name, colour, marker in families:
        ax.plot([], [], marker, color=colour, ms=6, mew=0, label=f"{name} ring")
    plots.legend(ax)

    def draw(step: int) -> str:
        degrees, share, extras, caption = LIFTING[step - 1]
        sin, cos = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))

        def seen(points: Floats, up: Floats | None = None) -> tuple[Floats, Floats]:
            height = share * (points**2).sum(axis=1) if up is None else up
            x, y = points.T
            return x + 0.25 * y * sin, y * cos + (1.3 * height - 1) * sin

        for wire in [1.2 * hoop, *ribs]:
            ax.plot(*seen(wire), color=MUTED, lw=0.6, alpha=0.6)
        if "sheet" in extras:
            corners = seen(sheet, -(level + sheet @ lean) / steep)
            ax.fill(*corners, color=MODEL, alpha=0.22, lw=0)
        if "cut" in extras:
            ax.plot(*seen(cut), color=MODEL)
        for name, colour, marker in families:
            spots = seen(rings.X[rings.y == name])
            ax.plot(*spots, marker, color=colour, ms=6, mew=0, alpha=0.9)
        return caption

    return draw
