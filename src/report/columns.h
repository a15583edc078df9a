/* A table for people. Rows are held back, a page at a time, to learn how wide each column is. */
#pragma once

#include "base/memory.h"
#include "base/writer.h"

enum { MAX_COLUMNS = 8 };

typedef enum Tint { TINT_NONE, TINT_GOOD, TINT_BAD, TINT_DIM } Tint;

void put_tinted(Writer *out, const char *text, Tint tint);

/* Writes words from column `*at` on, going to a new line with this indent before the limit. */
void put_wrapped(Writer *out, const char *text, size_t *at, size_t indent, size_t limit);

typedef struct TableRow {
    const char *cells[MAX_COLUMNS];
    size_t widths[MAX_COLUMNS];
    Tint tint; /* of its first cell */
} TableRow;

/* All zero but for the writer is an empty one. A column with no text takes no room. */
typedef struct Columns {
    Writer *out;
    Arena arena;
    LIST(TableRow) rows;
    size_t widths[MAX_COLUMNS];
    size_t limit;  /* a row that would be wider runs on over several lines; 0 for none */
    size_t filled; /* cells of the last row */
} Columns;

void columns_start_row(Columns *columns, Tint tint);
/* The text is copied, and is escaped when written. Cells past the last column are joined to it. */
void columns_add(Columns *columns, const char *text);
void columns_flush(Columns *columns);
void columns_free(Columns *columns);
