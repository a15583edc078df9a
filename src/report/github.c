/* Workflow commands, which GitHub Actions shows as annotations on the file and line. */
#include "report/escape.h"
#include "report/phrases.h"
#include "report/printer.h"

static void put_annotation(Writer *out, const char *level, const Record *record,
                           const char *message) {
    put_format(out, "::%s ", level);
    if (record->file && strcmp(record->file, "-") != 0) {
        put_text(out, "file=");
        put_escaped(out, record->file, ESCAPE_GITHUB_PROPERTY);
        if (record->line)
            put_format(out, ",line=%ld", record->line);
        put_text(out, ",");
    }
    put_format(out, "title=spritehit %s::", verdict_of(record));
    put_escaped(out, message, ESCAPE_GITHUB_MESSAGE);
    put_text(out, "\n");
}

void github_record(Printer *printer, const Record *record) {
    Bytes *text = say_anew(&printer->phrase);
    if (record->type == RECORD_SUMMARY) {
        say_totals(text, record->totals);
        put_format(printer->out, "spritehit: %s\n", text->items);
    } else if (record->type == RECORD_ERROR) {
        put_annotation(printer->out, "error", record, record->message);
    } else if (!record->ok ||
               (record->question->expect == EXPECT_ANY && record->encounter.result.collide)) {
        /* The job's log shows only the message, so it repeats the place. */

        say_outcome(text, record);
        put_annotation(printer->out, record->ok ? "notice" : "error", record, text->items);
    }
}
