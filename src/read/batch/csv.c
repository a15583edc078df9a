/* Rows of CSV. libcsv counts no lines, so it is fed one at a time. */
#include "base/escape.h"
#include "base/names.h"
#include "base/number.h"
#include "read/batch/rows.h"
#include "read/document.h"

#include <csv.h>
#include <string.h>
#include <strings.h>

typedef enum Column { A, B, AX, AY, BX, BY, NAME, EXPECT, META, IGNORED, UNNAMED } Column;

static const char *const COLUMNS[] = {"a", "b", "ax", "ay", "bx", "by", "name", "expect", "meta"};

typedef struct CsvReader {
    struct csv_parser parser;
    char separator;
    Arena *arena;
    LIST(char *) fields;
    bool row_ended;
    Bytes pending; /* the lines so far of a row with a line break in quotes */
    long first_line;

    LIST(Column) columns; /* empty until the header is found */
    size_t least_fields;
} CsvReader;

static void on_field(void *text, size_t length, void *context) {
    CsvReader *csv = context;
    LIST_ADD(&csv->fields, text_trim(arena_text(csv->arena, text, length)));
}

static void on_row_end(int ending, void *context) {
    (void)ending;
    ((CsvReader *)context)->row_ended = true;
}

void csv_abandon_row(CsvReader *csv) {
    csv_free(&csv->parser);
    csv_init(&csv->parser, CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(&csv->parser, (unsigned char)csv->separator);
    csv_set_realloc_func(&csv->parser, must_reallocate);
    csv_set_blk_size(&csv->parser, 1 << 14);
    csv->pending.count = 0;
}

/* Most lines hold no quote, and libcsv's byte at a time would be a fifth of a batch's time. */
static void split_unquoted(CsvReader *csv, const char *line, size_t length) {
    char *field = arena_text(csv->arena, line, length);
    for (char *end = field + length, *stop = NULL; stop != end; field = stop + 1) {
        stop = memchr(field, csv->separator, (size_t)(end - field));
        stop = stop ? stop : end;
        *stop = '\0';
        LIST_ADD(&csv->fields,
                 field < stop && (*field <= ' ' || stop[-1] <= ' ') ? text_trim(field) : field);
    }
    csv->row_ended = true;
}

static bool split_line(CsvReader *csv, const char *line, size_t length) {
    csv->fields.count = 0;
    csv->row_ended = false;
    if (!csv->pending.count && !memchr(line, '"', length)) {
        split_unquoted(csv, line, length);
        return true;
    }
    return csv_parse(&csv->parser, line, length, on_field, on_row_end, csv) == length &&
           csv_parse(&csv->parser, "\n", 1, on_field, on_row_end, csv) == 1;
}

static bool has_field(const CsvReader *csv, const char *name) {
    for (size_t i = 0; i < csv->fields.count; i++)
        if (!strcasecmp(csv->fields.items[i], name))
            return true;
    return false;
}

/* Leaves the header's fields, and its separator, in the reader. */
static bool split_as_header(CsvReader *csv, const char *line, size_t length) {
    for (const char *separator = ",;\t"; *separator; separator++) {
        csv->separator = *separator;
        csv_abandon_row(csv);
        if (split_line(csv, line, length) && csv->row_ended && has_field(csv, "a") &&
            has_field(csv, "b"))
            return true;
    }
    return false;
}

static CsvReader *csv_reader_new(Arena *arena) {
    CsvReader *csv = must_allocate_zeros(1, sizeof *csv);
    csv->arena = arena;
    return csv;
}

void csv_reader_free(CsvReader *csv) {
    csv_free(&csv->parser);
    free(csv->fields.items);
    free(csv->pending.items);
    free(csv->columns.items);
    free(csv);
}

bool csv_is_header(const char *line) {
    Arena arena = {0};
    CsvReader *csv = csv_reader_new(&arena);
    bool is_header = split_as_header(csv, line, strlen(line));
    csv_reader_free(csv);
    arena_free(&arena);
    return is_header;
}

static bool read_header(CsvReader *csv, RowFormat *format, Error *error) {
    format->separator = csv->separator;
    for (size_t i = 0; i < csv->fields.count; i++) {
        const char *name = csv->fields.items[i];
        int column = *name ? IGNORED : UNNAMED;
        bool is_own = !strncasecmp(name, "note", 4) ||
                      (!strncasecmp(name, "meta", 4) && (name[4] || format->columns >> META & 1));
        if (*name && !is_own) {
            if (!words_choose(WORDS_OF(COLUMNS), "column", name, &column, error)) {
                error_append(error, ", and any that starts with meta or note");
                return false;
            }
            if (format->columns >> column & 1)
                return FAIL(error, "the column '%s' is repeated", name);
            format->columns |= 1U << column;
        }
        if (column < NAME)
            csv->least_fields = i + 1;
        LIST_ADD(&csv->columns, (Column)column);
    }
    return true;
}

/* A decimal comma is read as one. Where it is the custom, a point may part thousands too. */
static bool parse_position(char *text, char separator, double *position, Error *error) {
    const char *mark = strpbrk(text, separator == ';' ? ",." : ",");
    const char *digits = text + (*text == '-' || *text == '+');
    if (mark && strspn(mark + 1, "0123456789") == 3 && !mark[4] && mark > digits &&
        mark - digits <= 3 && *digits != '0')
        return FAIL(error,
                    "in '%.80s' the '%c' could start the decimals or part thousands; "
                    "write one more decimal, or no separator",
                    text, *mark);
    char *comma = strchr(text, ',');
    if (!comma)
        return number_parse(text, position, error);
    *comma = '.';
    bool ok = number_parse(text, position, error);
    *comma = ',';
    return ok || number_parse(text, position, error);
}

static inline bool read_coordinate(const RowFormat *format, char *cell, Column axis,
                                   const SpriteSpec *spec, double *coordinate, Error *error) {
    if (!cell)
        return !(format->columns >> axis & 1) ||
               FAIL(error, "column %s is empty, though the other half of the position is not",
                    COLUMNS[axis]);
    if (spec->positioned)
        return FAIL(error, "column %s gives a position, and so does the @X,Y of '%.200s'",
                    COLUMNS[axis], spec->label);
    const char *end = number_scan_whole(cell, coordinate);
    return (end && !*end) || parse_position(cell, format->separator, coordinate, error) ||
           FAIL_WITHIN(error, "column %s", COLUMNS[axis]);
}

static bool read_sprite(Row *row, const RowFormat *format, const SpecSource *source, Column side,
                        Error *error) {
    SpriteSpec *spec = &row->sprites[side];
    if (!row->sprite_cells[side])
        return FAIL(error, "column %s is empty", COLUMNS[side]);
    if (!spec_parse(spec, source, row->sprite_cells[side], error))
        return false;
    Column x = side == A ? AX : BX;
    char *const *cells = &row->position_cells[x - AX];
    SpritehitVector *position = &spec->placement.position;
    return (!cells[0] && !cells[1]) ||
           (read_coordinate(format, cells[0], x, spec, &position->x, error) &&
            read_coordinate(format, cells[1], x + 1, spec, &position->y, error));
}

bool row_from_csv(Row *row, const RowFormat *format, const SpecSource *source, Error *error) {
    return read_sprite(row, format, source, A, error) &&
           read_sprite(row, format, source, B, error) &&
           (!row->expect_cell || row_set_expect(row, row->expect_cell, error));
}

/* Whoever writes it out escapes the rest. */
static const char *as_json_string(Arena *arena, const char *text) {
    Bytes quoted = {0};
    say_quoted(&quoted, text);
    const char *kept = arena_string(arena, quoted.items);
    free(quoted.items);
    return kept;
}

static Progress sort_fields(const CsvReader *csv, Row *row, Error *error) {
    char *cells[UNNAMED + 1] = {0};
    bool blank = true;
    for (size_t i = 0; i < csv->fields.count; i++) {
        if (*csv->fields.items[i]) {
            cells[i < csv->columns.count ? csv->columns.items[i] : UNNAMED] = csv->fields.items[i];
            blank = false;
        }
    }
    if (blank)
        return PROGRESS_STARVED;
    row->name = cells[NAME];
    row->meta = cells[META] ? as_json_string(csv->arena, cells[META]) : NULL;
    if (cells[UNNAMED] || csv->fields.count < csv->least_fields) {
        error_set(error, "the row's %zu fields do not fit the header's columns", csv->fields.count);
        if (cells[UNNAMED] && csv->separator == ',')
            error_append(
                error,
                "; a field with a comma in it, such as @X,Y or a decimal comma, needs quotes");
        return PROGRESS_BAD;
    }
    memcpy(row->sprite_cells, &cells[A], sizeof row->sprite_cells);
    memcpy(row->position_cells, &cells[AX], sizeof row->position_cells);
    row->expect_cell = cells[EXPECT];
    return PROGRESS_READY;
}

/* The fields of a row's earlier lines are gone with their arena, so a long row is split anew. */
static bool split_pending(CsvReader *csv) {
    size_t length = csv->pending.count - 1;
    csv_abandon_row(csv);
    return split_line(csv, csv->pending.items, length);
}

Progress csv_take_line(RowReader *reader, Arena *arena, const char *line, size_t length, Row *row,
                       Error *error) {
    if (!reader->csv)
        reader->csv = csv_reader_new(arena);
    CsvReader *csv = reader->csv;
    csv->arena = arena;
    if (!csv->columns.count)
        return !split_as_header(csv, line, length) || read_header(csv, &reader->format, error)
                   ? PROGRESS_STARVED
                   : PROGRESS_FAILED;
    bool continues = csv->pending.count;
    row->line = csv->first_line = continues ? csv->first_line : row->line;
    bool ok =
        split_line(csv, line, length) ||
        FAIL(error, "a double quote is out of place; in CSV it is doubled, inside a quoted field");
    if (ok && (continues || !csv->row_ended)) {
        bytes_append(&csv->pending, line, length);
        bytes_append(&csv->pending, "\n", 1);
        ok = csv->pending.count <= MAX_ROW_SIZE || FAIL_ROW_TOO_LONG(error);
    }
    if (!ok) {
        csv_abandon_row(csv);
        return PROGRESS_BAD;
    }
    if (!csv->row_ended || (continues && !split_pending(csv)))
        return PROGRESS_STARVED;
    return sort_fields(csv, row, error);
}

Progress csv_finish(RowReader *reader, Row *row, Error *error) {
    CsvReader *csv = reader->csv;
    if (!csv || !csv->columns.count) {
        error_set(error, "no header found: a line must name the columns a and b, parted by commas, "
                         "semicolons or tabs");
        row->line = 0;
        return PROGRESS_FAILED;
    }
    if (!csv->pending.count)
        return PROGRESS_ENDED;
    csv_abandon_row(csv);
    row->line = csv->first_line;
    error_set(error, "a double quote is never closed, so the rest of the file is one field");
    return PROGRESS_BAD;
}
