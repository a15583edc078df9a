#include "run/run.h"

#include "base/phrases.h"

#include <assert.h>

void run_emit(Run *run, const Record *record) {
    assert(record_is_sound(record));
    Outcome outcome = record_outcome(record);
    run->totals.failed += outcome == OUTCOME_FAILED;
    run->totals.warnings += record->severity == SEVERITY_WARNING;
    run->totals.errors += outcome == OUTCOME_ERROR;
    if (!run->listener.record(run->listener.context, record))
        run->stopped = true;
}

void run_emit_error_record(Run *run, const ErrorRecord *record) {
    run_tell_of_files(run);
    run_note(run, record->message);
    run_emit(run, &record->record);
}

static void emit_error(Run *run, const Error *error, ErrorRecord record) {
    record.record.kind = &ERROR_RECORD;
    record.record.line = record.record.file ? error->line : 0;
    record.message = error->message;
    run_emit_error_record(run, &record);
}

void run_emit_error(Run *run, const Error *error, const char *file) {
    emit_error(run, error, (ErrorRecord){.record.file = file});
}

void run_emit_row_error(Run *run, const Error *error, Record place) {
    emit_error(run, error, (ErrorRecord){place, .is_row = error->line});
}

void run_emit_accepted(Run *run, const Record *record) {
    if (run->settings.illustrates)
        run->listener.accepted(run->listener.context, record);
}

void run_tell_progress(Run *run, const char *doing, size_t done, size_t count) {
    if (run->listener.progress)
        run->listener.progress(run->listener.context, doing, done, count);
}

void run_note(Run *run, const char *message) {
    run->listener.note(run->listener.context, message);
}

void run_tell_of_files(Run *run) {
    if (!run->worker)
        files_tell(run->files, run->listener.note, run->listener.context);
}

void run_add_to_extent(Run *run, uint64_t count, const char *noun) {
    Bytes text = {0};
    say_between(&text, "", run->totals.extent, ", ");
    say_count(&text, count, noun);
    run->totals.extent = arena_string(&run->arena, text.items);
    free(text.items);
}

void run_emit_summary(Run *run) {
    Totals *totals = &run->totals;
    Bytes rules_json = {0};
    Bytes omissions_json = {0};
    if (totals->not_checked)
        say_omissions_as_json(&omissions_json, totals->not_checked);
    if (totals->rules)
        say_rules_as_json(&rules_json, totals->rules);
    SummaryRecord summary = {{&SUMMARY_RECORD, .check_ns = totals->check_ns,
                              .load_ns = totals->load_ns + run->cache.load_ns},
                             totals,
                             rules_json.items,
                             omissions_json.items};
    run_emit(run, &summary.record);
    free(omissions_json.items);
    free(rules_json.items);
}

void run_free(Run *run) {
    cache_free(&run->cache);
    free(run->last_words.items);
    arena_free(&run->arena);
}
