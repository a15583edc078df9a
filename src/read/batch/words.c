/* Rows of SPRITE SPRITE [EXPECT]. */
#include "read/batch/rows.h"

#include <string.h>

enum { MAX_WORDS = 3 };

/* Takes the quotes out of the word at `*rest`, in place, and moves on past it. */
static bool take_word(char **rest, Error *error) {
    char *from = *rest;
    char *to = from;
    bool quoted = false;
    for (; *from && (quoted || (*from != ' ' && *from != '\t')); from++) {
        if (*from == '"')
            quoted = !quoted;
        else
            *to++ = *from;
    }
    *rest = from + strspn(from, " \t");
    *to = '\0';
    return !quoted || FAIL(error, "a double quote is not closed");
}

bool row_from_words(Row *row, const SpecSource *source, Error *error) {
    char *rest = row->text.text + strspn(row->text.text, " \t");
    const char *words[MAX_WORDS];
    size_t count = 0;
    for (; *rest && count < MAX_WORDS && !(*rest == '#' && count >= 2); count++) {
        words[count] = rest;
        if (!take_word(&rest, error))
            return false;
    }
    if (count < 2 || (*rest && *rest != '#'))
        return FAIL(error, "a row is SPRITE SPRITE [EXPECT], with double quotes round a name that "
                           "holds blanks; for CSV, use --input csv");
    return spec_parse(&row->sprites[0], source, words[0], error) &&
           spec_parse(&row->sprites[1], source, words[1], error) &&
           (count < MAX_WORDS || row_set_expect(row, words[2], error));
}

Progress words_take_line(const char *line, long number, Error *error) {
    line += strspn(line, " \t");
    if (*line == '#')
        return PROGRESS_STARVED;
    if (number == 1 && (*line == '<' || !strcmp(line, "{") || strstr(line, "\"sprites\""))) {
        error_set(error, "this looks like a scene or a map; use 'spritehit scene'");
        return PROGRESS_FAILED;
    }
    bool is_json = !strncmp(line, "{\"", 2);
    if (number <= HEADER_SEARCH_LINES && (is_json || csv_is_header(line))) {
        error_set(error, "this looks like %s; say so with --input %s",
                  is_json ? "JSON Lines" : "a CSV header", is_json ? "jsonl" : "csv");
        return PROGRESS_FAILED;
    }
    return PROGRESS_READY;
}
