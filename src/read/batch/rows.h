/* The rows of a batch, in any of its syntaxes. */
#pragma once

#include "read/batch/lines.h"
#include "read/expect.h"
#include "read/spec.h"

typedef enum RowSyntax { SYNTAX_LINES, SYNTAX_CSV, SYNTAX_JSONL, SYNTAX_COUNT } RowSyntax;

extern const char *const SYNTAX_NAMES[SYNTAX_COUNT];

RowSyntax syntax_for_file(const char *path);

enum { POSITION_CELLS = 4 };

typedef struct Row {
    long line;
    const char *name; /* or NULL */
    const char *meta; /* as JSON; or NULL */

    /* rows_next sets these: the whole line, or from CSV its cells, which are NULL where empty. */
    Document text;
    char *sprite_cells[2], *position_cells[POSITION_CELLS], *expect_cell;

    /* row_parse sets these. */
    Question question;
    SpriteSpec sprites[2];
} Row;

/* All that parsing a row needs to know. It does not change once there is a row. */
typedef struct RowFormat {
    RowSyntax syntax;
    const char *folder; /* where the paths of its sprites start */
    Question usual;
    char separator;   /* of CSV */
    unsigned columns; /* a bit for each that the header of CSV names */
} RowFormat;

typedef struct RowReader {
    LineBuffer lines;
    RowFormat format;
    struct CsvReader *csv;
} RowReader;

/*
 * Takes the next row from the input, and keeps its texts in the arena. row->line and row->name are
 * set for a bad row too. The caller adds them to the error.
 */
Progress rows_next(RowReader *reader, Arena *arena, Row *row, Error *error);
/* Does the rest of the reading, for which rows need not wait for each other. */
bool row_parse(const RowFormat *format, Arena *arena, Row *row, Error *error);
void rows_free(RowReader *reader);

/* For the syntaxes. Those that take a line return PROGRESS_STARVED if it completes no row. */

bool row_set_expect(Row *row, const char *word, Error *error);
Progress words_take_line(const char *line, long number, Error *error);
Progress csv_take_line(RowReader *reader, Arena *arena, const char *line, size_t length, Row *row,
                       Error *error);
bool row_from_words(Row *row, const SpecSource *source, Error *error);
bool row_from_json(Row *row, const SpecSource *source, Error *error);
bool row_from_csv(Row *row, const RowFormat *format, const SpecSource *source, Error *error);
/* How far down a file that is not known to be CSV is searched for a header. */
enum { HEADER_SEARCH_LINES = 20 };
/* Whether the line names the columns a and b. */
bool csv_is_header(const char *line);
/* At the end of the input. */
Progress csv_finish(RowReader *reader, Row *row, Error *error);
/* After a line that could not be passed on. */
void csv_abandon_row(struct CsvReader *csv);
void csv_reader_free(struct CsvReader *csv);
