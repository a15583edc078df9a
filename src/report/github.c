/* Workflow commands, which GitHub Actions shows as annotations on the file and line. */
#include "base/escape.h"
#include "base/path.h"
#include "base/phrases.h"
#include "report/printer.h"

const char *path_in_the_workspace(Arena *arena, const char *file) {
    const char *workspace = getenv("GITHUB_WORKSPACE");
    if (!workspace || !*workspace)
        return file;
    const char *within =
        path_relative(arena, system_real_path(arena, workspace), system_real_path(arena, file));
    return strncmp(within, "../", 3) != 0 ? within : file;
}

static void put_file(Writer *out, const char *file) {
    Arena arena = {0};
    put_escaped(out, path_in_the_workspace(&arena, file), ESCAPE_GITHUB_PROPERTY);
    arena_free(&arena);
}

static void put_annotation(Writer *out, const Record *record, Outcome outcome,
                           const char *message) {
    const char *level = outcome == OUTCOME_WARNED ? "warning" : "error";
    put_format(out, "::%s ", outcome == OUTCOME_NOTICED ? "notice" : level);
    if (record->file && strcmp(record->file, "-") != 0) {
        put_text(out, "file=");
        put_file(out, record->file);
        if (record->line)
            put_format(out, ",line=%ld", record->line);
        put_text(out, ",");
    }
    put_format(out, "title=spritehit %s::",
               outcome == OUTCOME_ERROR ? "error" : record->kind->verdict(record));
    put_escaped(out, message, ESCAPE_GITHUB_MESSAGE);
    put_text(out, "\n");
}

void github_record(Printer *printer, const Record *record) {
    Outcome outcome = record_outcome(record);
    if (outcome == OUTCOME_PASSED || outcome == OUTCOME_SKIPPED)
        return;
    /* The job's log shows only the message, so it repeats the place. */
    Bytes *text = say_anew(&printer->phrase);
    say_record(text, record);
    say_between(text, " (id ", *record->id ? record->id : NULL, ")");
    if (outcome == OUTCOME_TOTALS)
        put_format(printer->out, "spritehit: %s: %s\n", record->kind->verdict(record), text->items);
    else
        put_annotation(printer->out, record, outcome, text->items);
}
