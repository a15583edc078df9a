#include "report/columns.h"

#include "base/escape.h"

/* One very long name should not push every other row across the screen. */
enum { PAGE_ROWS = 256, WIDEST_PADDED = 72, GUTTER = 2 };

void put_tinted(Writer *out, const char *text, Tint tint) {
    static const char *const STARTS[] = {"", "\033[1;32m", "\033[1;31m", "\033[2m"};
    put_text(out, STARTS[tint]);
    put_escaped(out, text, ESCAPE_TERMINAL);
    put_text(out, tint ? "\033[0m" : "");
}

static void start_line(Writer *out, size_t *at, size_t indent) {
    put_format(out, "\n%*s", (int)indent, "");
    *at = indent;
}

void put_wrapped(Writer *out, const char *text, size_t *at, size_t indent, size_t limit) {
    Bytes escaped = {0};
    bytes_append(&escaped, "", 0);
    say_escaped(&escaped, text, ESCAPE_TERMINAL);
    for (const char *word = escaped.items; *word;) {
        size_t blanks = strspn(word, " ");
        size_t length = blanks + strcspn(word + blanks, " ");
        size_t width = 0;
        for (size_t i = 0; i < length; i++)
            width += (word[i] & 0xc0) != 0x80;
        /* A line that started with a colon could be taken for a CI command. */
        bool breaks = limit && *at > indent && *at + width > limit && word[blanks] != ':';
        if (breaks)
            start_line(out, at, indent);
        put_bytes(out, word + breaks * blanks, length - breaks * blanks);
        *at += width - breaks * blanks;
        word += length;
    }
    free(escaped.items);
}

void columns_start_row(Columns *columns, Tint tint) {
    if (columns->rows.count == PAGE_ROWS)
        columns_flush(columns);
    LIST_ADD(&columns->rows, (TableRow){.tint = tint});
    columns->filled = 0;
}

void columns_add(Columns *columns, const char *text) {
    TableRow *row = &columns->rows.items[columns->rows.count - 1];
    if (columns->filled == MAX_COLUMNS)
        text = arena_format(&columns->arena, "%s%*s%s", row->cells[--columns->filled], GUTTER, "",
                            text);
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

static void put_flowing_row(const Columns *columns, const TableRow *row) {
    enum { INDENT = 9 };
    size_t at = row->widths[0];
    put_tinted(columns->out, row->cells[0], row->tint);
    for (size_t i = 1; i < MAX_COLUMNS; i++) {
        if (!row->widths[i])
            continue;
        size_t padding = at + GUTTER < INDENT ? INDENT - at : GUTTER;
        if (at >= INDENT && at + padding + row->widths[i] > columns->limit) {
            start_line(columns->out, &at, INDENT);
        } else {
            put_format(columns->out, "%*s", (int)padding, "");
            at += padding;
        }
        put_wrapped(columns->out, row->cells[i], &at, INDENT, columns->limit);
    }
    put_text(columns->out, "\n");
}

static bool fits(const Columns *columns, const TableRow *row) {
    size_t width = 0;
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        size_t taken = row->widths[i] > columns->widths[i] ? row->widths[i] : columns->widths[i];
        width += taken ? taken + GUTTER : 0;
    }
    return !columns->limit || width <= columns->limit + GUTTER;
}

void columns_flush(Columns *columns) {
    for (size_t i = 0; i < columns->rows.count; i++)
        (fits(columns, &columns->rows.items[i]) ? put_row : put_flowing_row)(
            columns, &columns->rows.items[i]);
    columns->rows.count = 0;
    arena_reset(&columns->arena);
}

void columns_free(Columns *columns) {
    free(columns->rows.items);
    arena_free(&columns->arena);
}
