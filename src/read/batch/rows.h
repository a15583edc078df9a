/* The rows of a batch, in any of its syntaxes. */
#pragma once

#include "read/batch/lines.h"
#include "read/expect.h"
#include "read/spec.h"

typedef enum RowSyntax { SYNTAX_LINES, SYNTAX_CSV, SYNTAX_JSONL, SYNTAX_COUNT } RowSyntax;

extern const char *const SYNTAX_NAMES[SYNTAX_COUNT];

RowSyntax syntax_for_file(const char *path);

typedef struct Row {
    long line;
    const char *name; /* or NULL */
    const char *meta; /* as JSON; or NULL */
    Question question;
    SpriteSpec sprites[2];
} Row;

typedef struct RowReader {
    LineBuffer lines;
    RowSyntax syntax;
    SpecSource source; /* its arena holds each row's strings */
    Question usual;
    struct CsvReader *csv;
} RowReader;

/* row->line and row->name are set for a bad row too. The caller adds them to the error. */
Progress rows_next(RowReader *reader, Row *row, Error *error);
void rows_free(RowReader *reader);

/* For the syntaxes, which return PROGRESS_STARVED for a line that completes no row. */

bool row_set_expect(Row *row, const char *word, Error *error);
Progress row_from_words(const RowReader *reader, char *line, Row *row, Error *error);
Progress row_from_json(const RowReader *reader, char *line, size_t length, Row *row, Error *error);
Progress row_from_csv(RowReader *reader, const char *line, size_t length, Row *row, Error *error);
/* How far down a file that is not known to be CSV is searched for a header. */
enum { HEADER_SEARCH_LINES = 20 };
/* Whether the line names the columns a and b. */
bool csv_is_header(const char *line);
/* At the end of the input. */
Progress csv_finish(RowReader *reader, Row *row, Error *error);
/* After a line that could not be passed on. */
void csv_abandon_row(struct CsvReader *csv);
void csv_reader_free(struct CsvReader *csv);
