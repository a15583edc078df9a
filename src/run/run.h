/* What every command's checks share: the settings, the cache, the totals and the listener. */
#pragma once

#include "asset/cache.h"
#include "read/expect.h"
#include "record/summary.h"

typedef struct Settings {
    Question question;
    bool chose_method;
    int32_t steps; /* -1 when not given */
    bool no_sweep, first;
    uint32_t repeats;  /* 0 when not given */
    uint64_t max_hits; /* 0 for no limit */
    bool explains;     /* someone will read the text */
    bool status_only;  /* no record is shown, so the first failure settles the answer */
} Settings;

typedef struct Run {
    Settings settings;
    Files *files;
    Cache cache;
    Listener listener;
    Totals totals;
    bool stopped;     /* nobody is listening any more */
    Bytes last_words; /* for stderr, once the results are written */
} Run;

/* Counts the record and passes it on. */
void run_emit(Run *run, const Record *record);
/* `file` may be NULL. */
void run_emit_error(Run *run, const Error *error, const char *file);
void run_emit_row_error(Run *run, const Error *error, const char *file, const char *name);
void run_note(Run *run, const char *message);
void run_emit_summary(Run *run);
void run_free(Run *run);
