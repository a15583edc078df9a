#include "check/run.h"

void run_emit(Run *run, const Record *record) {
    Totals *totals = &run->totals;
    bool is_pair = record->type == RECORD_PAIR;
    totals->pairs += is_pair;
    totals->collisions += is_pair && record->encounter.result.collide;
    totals->failed += (is_pair || record->type == RECORD_MISS) && !record->ok;
    totals->errors += record->type == RECORD_ERROR;
    if (!run->listener.record(run->listener.context, record))
        run->stopped = true;
}

void run_emit_error(Run *run, const Error *error, const char *file, const char *name) {
    run_emit(run, &(Record){.type = RECORD_ERROR,
                            .file = file,
                            .line = file ? error->line : 0,
                            .name = name,
                            .message = error->message});
}

void run_note(Run *run, const char *message) {
    run->listener.note(run->listener.context, message);
}

void run_emit_summary(Run *run) {
    Totals *totals = &run->totals;
    totals->load_ns += run->cache.load_ns;
    run_emit(run, &(Record){.type = RECORD_SUMMARY,
                            .ok = !totals->failed && !totals->errors,
                            .totals = totals});
}
