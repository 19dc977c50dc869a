"""From a file to a Table, by one path.

bytes -> text -> grid of cells -> header, body and footer -> typed columns
      workbook ^

Start at `files`, then read `assemble`, which calls on the rest in order:

- `text`, `workbook` and `splitting` give the `grid` and its `cells`, through `arrow`;
- `several` picks the table, and `header` finds its names among the `first_rows`;
- `footer` and `totals` leave out the rows that are no examples;
- `meaning` makes each column numbers (`amounts`, `units`, `codes`) or `words`.
"""
