#include "run/run.h"

#include "finding/baseline.h"
#include "record/error.h"

#include <assert.h>

void run_emit(Run *run, const Record *record) {
    assert(record_is_sound(record));
    Outcome outcome = record_outcome(record);
    run->totals.failed += outcome == OUTCOME_FAILED;
    run->totals.errors += outcome == OUTCOME_ERROR;
    if (!run->listener.record(run->listener.context, record))
        run->stopped = true;
}

static void emit_error(Run *run, const Error *error, ErrorRecord record) {
    record.record.kind = &ERROR_RECORD;
    record.record.line = record.record.file ? error->line : 0;
    record.message = error->message;
    run_tell_of_files(run);
    run_note(run, error->message);
    run_emit(run, &record.record);
}

void run_emit_error(Run *run, const Error *error, const char *file) {
    emit_error(run, error, (ErrorRecord){.record.file = file});
}

void run_emit_row_error(Run *run, const Error *error, Record place) {
    emit_error(run, error, (ErrorRecord){place, .is_row = error->line});
}

bool run_accepts(Run *run, const Record *record) {
    bool accepted = run->baseline && record_outcome(record) == OUTCOME_FAILED &&
                    baseline_accepts(run->baseline, record);
    run->totals.accepted += accepted;
    return accepted;
}

void run_emit_accepted(Run *run, const Record *record) {
    if (run->settings.illustrates)
        run->listener.accepted(run->listener.context, record);
}

void run_count_stale(Run *run) {
    run->totals.has_baseline = run->baseline;
    run->totals.stale = run->baseline ? baseline_count_stale(run->baseline) : 0;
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

void run_emit_summary(Run *run) {
    run_count_stale(run);
    Totals *totals = &run->totals;
    Bytes rules_json = {0};
    if (totals->rules)
        say_rules_as_json(&rules_json, totals->rules);
    SummaryRecord summary = {{&SUMMARY_RECORD, .check_ns = totals->check_ns,
                              .load_ns = totals->load_ns + run->cache.load_ns},
                             totals,
                             rules_json.items};
    run_emit(run, &summary.record);
    free(rules_json.items);
}

void run_free(Run *run) {
    cache_free(&run->cache);
    free(run->last_words.items);
}
