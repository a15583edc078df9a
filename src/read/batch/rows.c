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

static Progress take_line(RowReader *reader, Arena *arena, char *line, size_t length, Row *row,
                          Error *error) {
    if (reader->format.syntax == SYNTAX_CSV)
        return csv_take_line(reader, arena, line, length, row, error);
    if (!line[strspn(line, " \t")])
        return PROGRESS_STARVED;
    Progress progress = reader->format.syntax == SYNTAX_LINES
                            ? words_take_line(line, row->line, error)
                            : PROGRESS_READY;
    if (progress == PROGRESS_READY)
        row->text = (Document){arena_text(arena, line, length), .size = length};
    return progress;
}

bool row_parse(const RowFormat *format, Arena *arena, Row *row, Error *error) {
    const SpecSource source = {arena, format->folder, INPUT_FILES_ONLY};
    row->question = format->usual;
    if (format->syntax == SYNTAX_CSV)
        return row_from_csv(row, format, &source, error);
    return (format->syntax == SYNTAX_JSONL ? row_from_json : row_from_words)(row, &source, error);
}

Progress rows_next(RowReader *reader, Arena *arena, Row *row, Error *error) {
    row->name = row->meta = NULL;
    for (;;) {
        char *line = NULL;
        size_t length = 0;
        Progress progress = line_buffer_take(&reader->lines, &line, &length, error);
        row->line = reader->lines.number;
        if (progress == PROGRESS_ENDED && reader->format.syntax == SYNTAX_CSV)
            return csv_finish(reader, row, error);
        if (progress == PROGRESS_BAD && reader->csv)
            csv_abandon_row(reader->csv);
        if (progress != PROGRESS_READY ||
            (progress = take_line(reader, arena, line, length, row, error)) != PROGRESS_STARVED)
            return progress;
    }
}

void rows_free(RowReader *reader) {
    free(reader->lines.bytes.items);
    if (reader->csv)
        csv_reader_free(reader->csv);
}
