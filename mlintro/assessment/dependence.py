"""Step one, continued: repeated people and time, which decide what a fair test is."""

import re
from dataclasses import replace

import numpy as np

from mlintro.assessment.clues import copies, groups, order
from mlintro.assessment.clues.likeness import Sample
from mlintro.assessment.encoders import Scale
from mlintro.assessment.roles import Role, Roles, Wishes, check_features
from mlintro.core.showing import listed
from mlintro.core.types import Floats, Ints

FEWEST_GROUPS = 4
MOST_PROBED = 2000
MOST_PAIRED = 60  # columns, of which every pair is looked at


def find_dependence(roles: Roles, wishes: Wishes) -> None:
    """Find the group and the clock, if there are any, and record them in `roles`."""
    sample, kinds = roles.sample(), roles.table.kinds
    names = [n for n in sorted(kinds) if kinds[n] != "date" and n != wishes.time]
    group = wishes.group or None
    if wishes.group is None:
        group = groups.find_group(sample, names)
    for name in _plain_numbers(roles):
        if order.only_numbers_the_rows(sample, name, group is not None):
            roles.assign(name, Role("identifier", "only numbers the rows"))
            del sample.blocks[name]
    undecided = group is None and wishes.time is None and not order.find_date(sample)
    if undecided and (stack := order.find_stacking(sample, names)) is not None:
        # In a file sorted by shop, neighbours may only be alike by their shop.
        blocks = groups.groups_of(sample.table, stack)
        if not order.drifts(sample, sample.rows, blocks):
            wishes = replace(wishes, time=False)
        elif wishes.group is None and blocks.max() + 1 >= FEWEST_GROUPS:
            group = stack
    members = None if group is None else groups.groups_of(sample.table, group)
    if (clock := _clock(sample, members, wishes)) is not None:
        _follow_clock(roles, sample, clock, None if wishes.group else group)
    if group is not None and (clock is None or wishes.group):
        if group in wishes.keep and not wishes.group:
            roles.question = f"for more rows with a known {group!r}"
        else:
            _hold_out_groups(roles, group)
    elif clock is None and wishes.group is None:
        _hold_out_clumps(roles)
    if group is None and not roles.drifts:  # or any steady number would seem a label
        roles.codes += [
            n for n in _plain_numbers(roles) if groups.holds_codes(sample, n)
        ]
    for name in set(roles.codes) & set(_plain_numbers(roles)):
        roles.of[name] = Role("feature", "is taken as labels, not amounts")
    check_features(roles)


def _plain_numbers(roles: Roles) -> list[str]:
    """The columns of numbers about which nothing has been decided."""
    numeric = [name for name, kind in roles.table.kinds.items() if kind == "number"]
    return [name for name in numeric if roles.of[name] == Role("feature")]


def _clock(sample: Sample, group: Ints | None, wishes: Wishes) -> order.Clock | None:
    if isinstance(wishes.time, str):
        if wishes.time not in sample.numbers:
            raise ValueError(
                f"time must name a column of dates or numbers, but {wishes.time!r} "
                "holds words. If the rows are already in order, pass time=True."
            )
        return order.Clock((wishes.time,))
    if wishes.time is not None:
        return order.Clock() if wishes.time else None
    # Many people seen a few times ask about new people; a few long histories ask
    # about later times.
    if group is not None and (wishes.group or copies.worth(group) ** 2 >= len(group)):
        return None
    clock = order.find_date(sample) or order.find_order(sample, group)
    if clock is not None and group is not None:
        moments = clock.moments(sample.numbers, len(group))
        late = moments >= np.quantile(moments, 0.75)
        if np.isin(group[late], group[~late]).mean() < 0.5:  # they come and go
            return None
    return clock


def _follow_clock(
    roles: Roles, sample: Sample, clock: order.Clock, series: str | None
) -> None:
    roles.moments = clock.moments(roles.numbers(roles.table), len(roles.table))
    if roles.moments.max() + 1 < order.FEWEST_MOMENTS:
        raise ValueError(
            f"{listed(list(clock.columns))} has fewer than {order.FEWEST_MOMENTS} "
            "different values, too few to train on some and test on later ones."
        )
    moments = clock.moments(sample.numbers, len(sample.rows))
    roles.series = series or order.find_series(sample, moments)
    members = (
        None if roles.series is None else groups.groups_of(sample.table, roles.series)
    )
    roles.drifts = order.drifts(sample, moments, members) or order.level_moves(
        sample, moments
    )
    roles.drifts |= series is not None  # so that a model must do more than recognise it
    is_date = any(roles.table.kinds[name] == "date" for name in clock.columns)
    roles.question = "for later dates" if is_date else "for later rows"
    for name in clock.columns:
        used = name in roles.features
        why = "puts the rows in order" + ", and is a feature too" * used
        roles.assign(name, Role("time", why), still_a_feature=True)
    if not clock.columns:
        roles.notes.append(
            "Rows that are next to each other are alike, so the order of the file was "
            "taken as an order in time."
        )
    if series in sample.numbers and groups.is_numbering(series, sample.numbers[series]):
        roles.codes.append(series)


def _hold_out_groups(roles: Roles, name: str) -> None:
    members = groups.groups_of(roles.table, name)
    if members.max() + 1 < FEWEST_GROUPS:
        raise ValueError(
            f"{name!r} has fewer than {FEWEST_GROUPS} different values, too few to "
            "train on some and test on others."
        )
    together = copies.joined(members, roles.together)
    # A few chance twins could chain all the groups into one.
    chained = copies.worth(together) < copies.worth(members) / 2
    roles.together, roles.group = members if chained else together, name
    numbers = roles.numbers(roles.table[[name]])
    measured = name in numbers and not groups.is_numbering(name, numbers[name])
    why = "says which rows belong together"
    why += ", and is a feature too" * (measured and name in roles.features)
    roles.assign(name, Role("group", why), still_a_feature=measured)
    new = f"for new {plural(name, measured)}"
    roles.question = new if roles.moments is None else f"{new} at later times"


def _hold_out_clumps(roles: Roles) -> None:
    numbers = roles.numbers(roles.table[roles.features])
    fine = [Scale(x)(x)[:, :1] for x in numbers.values() if len(np.unique(x)) >= 20]
    if len(fine) < 2:
        return
    Z = np.hstack(fine)
    found = _telling_clumps(roles, Z)
    if found is None:
        some = np.flatnonzero(copies.clumping_columns(Z[:, :MOST_PAIRED]))
        if 1 < len(some) < len(fine):
            found = _telling_clumps(roles, Z[:, some])
    if found is not None:
        roles.together = copies.joined(found, roles.together)
        roles.question = "for rows from new clumps"
        roles.notes.append(
            "Many rows fall into tight clumps, as repeated measurements of the same "
            "people or things do. Each clump was kept on one side of every split."
        )


def _telling_clumps(roles: Roles, Z: Floats) -> Ints | None:
    """Each row's clump, if there are clumps and they give its answer away."""
    # One corner of a large table is quicker to search, and its clumps are whole.
    corner = ((Z - Z[len(Z) // 2]) ** 2).sum(axis=1).argsort(kind="stable")
    sample = roles.sample(corner[:MOST_PROBED])
    ways = copies.clumps(Z[sample.rows])
    # A class that is all one clump is a pattern, and not a person.
    if not ways or copies.worth(ways[1]) < 3 * sample.Y.shape[1]:
        return None
    if groups.shared_errors(sample, ways[0]) < 0.3:
        return None
    ways = ways if len(sample.rows) == len(Z) else copies.clumps(Z)
    return ways[1] if ways else None


def plural(name: str, measured: bool = False) -> str:
    """What a column's groups might be called.

    >>> plural("PatientID"), plural("city"), plural("a")
    ('patients', 'cities', "values of 'a'")
    """
    word = re.sub(r"(?i:[ _-](id|no|nr|code|number|name))$|I[Dd]$", "", name).lower()
    if measured or not re.fullmatch("[a-z]{3,}[^shxz\\W\\d_]", word):
        return f"values of {name!r}"
    return re.sub("(?<![aeiou])ys$", "ies", f"{word}s")
