import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';

export interface Column<Row> {
  name: string;
  cell(row: Row): Child;
  class?: 'number' | 'fit' | 'name' | 'person';
}

interface TableProps<Row> {
  label: string;
  rows: readonly Row[];
  columns: (Column<Row> | false)[];
}

/** On a narrow screen each row becomes a list, with the columns' names beside its cells. */
export function Table<Row>({ label, rows, columns }: TableProps<Row>): JSX.Element {
  const shown = columns.filter((column) => column !== false);
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {shown.map((column) => (
            <th scope="col" class={column.class}>
              {column.name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {shown.map((column) => (
              <td data-name={column.name} class={column.class}>
                <div>{column.cell(row)}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
