"""Finds the rows that have something to roll, so that picking any other costs nothing."""

from collections import defaultdict

from publisher.formula.values import NamedValues, Row


def mark_rolling(tables: NamedValues, rolling: list[Row]) -> None:
    """Those that have a roll in a cell, and then all that link to them."""
    linking: dict[int, list[Row]] = defaultdict(list)
    for table in tables.values() if rolling else ():
        for row in table:
            for column in table.links:
                for target in row[column] if isinstance(row[column], tuple) else [row[column]]:
                    linking[id(target)].append(row)
    waiting = list(rolling)
    while waiting:
        row = waiting.pop()
        tables[row.table].rollable_ids.add(row["id"])
        waiting += linking.pop(id(row), [])
