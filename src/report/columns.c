#include "report/columns.h"

#include "report/escape.h"

/* One very long name should not push every other row across the screen. */
enum { PAGE_ROWS = 256, WIDEST_PADDED = 72, GUTTER = 2 };

void put_tinted(Writer *out, const char *text, Tint tint) {
    static const char *const STARTS[] = {"", "\033[1;32m", "\033[1;31m", "\033[2m"};
    put_text(out, STARTS[tint]);
    put_escaped(out, text, ESCAPE_TERMINAL);
    put_text(out, tint ? "\033[0m" : "");
}

void columns_start_row(Columns *columns, Tint tint) {
    if (columns->rows.count == PAGE_ROWS)
        columns_flush(columns);
    LIST_ADD(&columns->rows, (TableRow){.tint = tint});
    columns->filled = 0;
}

void columns_add(Columns *columns, const char *text) {
    TableRow *row = &columns->rows.items[columns->rows.count - 1];
    size_t column = columns->filled++;
    size_t width = row->widths[column] = escaped_width(text);
    row->cells[column] = arena_string(&columns->arena, text);
    if (width > columns->widths[column] && width <= WIDEST_PADDED)
        columns->widths[column] = width;
}

static void put_row(const Columns *columns, const TableRow *row) {
    size_t padding = 0;
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        size_t width = row->widths[i];
        if (width) {
            for (; padding; padding--)
                put_text(columns->out, " ");
            put_tinted(columns->out, row->cells[i], i ? TINT_NONE : row->tint);
        }
        if (width || columns->widths[i])
            padding += GUTTER + (width < columns->widths[i] ? columns->widths[i] - width : 0);
    }
    put_text(columns->out, "\n");
}

void columns_flush(Columns *columns) {
    for (size_t i = 0; i < columns->rows.count; i++)
        put_row(columns, &columns->rows.items[i]);
    columns->rows.count = 0;
    arena_reset(&columns->arena);
}

void columns_free(Columns *columns) {
    free(columns->rows.items);
    arena_free(&columns->arena);
}
