/* What every command's checks share: the settings, the cache, the totals and the listener. */
#pragma once

#include "asset/cache.h"
#include "read/expect.h"
#include "record/error.h"
#include "record/summary.h"

typedef struct Settings {
    Question question;
    int32_t steps; /* -1 when not given */
    bool no_sweep, first, all;
    bool illustrates;      /* a report shows and explains each finding, accepted ones too */
    uint32_t repeats;      /* 0 when not given */
    uint64_t max_hits;     /* 0 for no limit */
    bool is_for_a_project; /* its levels and rules come from a project file */
    bool is_strict;        /* a warning fails the run */
    bool makes_tiles;      /* hit boxes go into a tileset, which needs a plain image for each */
    bool has_text;         /* someone will read the text */
    bool status_only;      /* no record is shown, so the first failure settles the answer */
} Settings;

typedef struct Run {
    Settings settings;
    Files *files;
    Cache cache;
    struct Baseline *baseline; /* or NULL */
    struct Targets *targets;   /* the levels that doors have led to, while levels are walked */
    const struct World *world; /* NULL unless a project describes its game */
    Listener listener;
    struct Ids *ids;       /* which all the threads share */
    struct Worker *worker; /* in a crew; else NULL */
    uint64_t scenes_shown;
    size_t level_count; /* about how many scenes the run has; 1 if it has only one */
    Totals totals;
    bool stopped;     /* nobody is listening any more */
    Bytes last_words; /* for stderr, once the results are written */
    Arena arena;      /* for the texts of the totals */
} Run;

/* Whether a report or a baseline wants to know more of a finding than its question asked. */
static inline bool run_wants_explanations(const Run *run) {
    return run->settings.illustrates || run->baseline;
}

/* Counts the record and passes it on. */
void run_emit(Run *run, const Record *record);
/* `file` may be NULL. */
void run_emit_error(Run *run, const Error *error, const char *file);
void run_emit_row_error(Run *run, const Error *error, Record place);
void run_emit_error_record(Run *run, const ErrorRecord *record);
/* Only a report that illustrates hears of an accepted finding. */
void run_emit_accepted(Run *run, const Record *record);

void run_tell_progress(Run *run, const char *doing, size_t done, size_t count);
void run_note(Run *run, const char *message);
/* Passes on what was noted while files were read. In a crew, that happens at each turn. */
void run_tell_of_files(Run *run);
/* Adds a count, such as that of its rows, to what a report says of the size of the run. */
void run_add_to_extent(Run *run, uint64_t count, const char *noun);
void run_emit_summary(Run *run);
void run_free(Run *run);
