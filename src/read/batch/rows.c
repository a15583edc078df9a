#include "read/batch/rows.h"

#include "base/names.h"
#include "base/path.h"

#include <strings.h>

const char *const SYNTAX_NAMES[SYNTAX_COUNT] = {"lines", "csv", "jsonl"};

RowSyntax syntax_for_file(const char *path) {
    const char *extension = path_extension(path);
    if (!strcasecmp(extension, ".csv") || !strcasecmp(extension, ".tsv"))
        return SYNTAX_CSV;
    if (!strcasecmp(extension, ".jsonl") || !strcasecmp(extension, ".ndjson"))
        return SYNTAX_JSONL;
    return SYNTAX_LINES;
}

bool row_set_expect(Row *row, const char *word, Error *error) {
    int expect;
    if (!words_choose(WORDS_OF(EXPECT_NAMES), "expectation", word, &expect, error))
        return false;
    row->question.expect = (Expect)expect;
    return true;
}

static Progress parse_line(RowReader *reader, char *line, size_t length, Row *row, Error *error) {
    if (reader->syntax == SYNTAX_CSV)
        return row_from_csv(reader, line, length, row, error);
    if (reader->syntax == SYNTAX_JSONL)
        return row_from_json(reader, line, length, row, error);
    return row_from_words(reader, line, row, error);
}

Progress rows_next(RowReader *reader, Row *row, Error *error) {
    row->name = row->meta = NULL;
    row->question = reader->usual;
    for (;;) {
        char *line = NULL;
        size_t length = 0;
        Progress progress = line_buffer_take(&reader->lines, &line, &length, error);
        row->line = reader->lines.number;
        if (progress == PROGRESS_ENDED && reader->syntax == SYNTAX_CSV)
            return csv_finish(reader, row, error);
        if (progress == PROGRESS_BAD && reader->csv)
            csv_abandon_row(reader->csv);
        if (progress != PROGRESS_READY ||
            (progress = parse_line(reader, line, length, row, error)) != PROGRESS_STARVED)
            return progress;
    }
}

void rows_free(RowReader *reader) {
    free(reader->lines.bytes.items);
    if (reader->csv)
        csv_reader_free(reader->csv);
}
