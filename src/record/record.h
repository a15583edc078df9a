/* What a run finds, and who hears of it. A kind of record is one file here, and a row in kinds.c.
 */
#pragma once

#include "base/memory.h"
#include "picture/panel.h"
#include "record/fields.h"

/* No kind passes by leaving this out: the first is an error. */
typedef enum Outcome {
    OUTCOME_ERROR,
    OUTCOME_FAILED,
    OUTCOME_PASSED,
    OUTCOME_NOTICED,   /* passed, but worth a look */
    OUTCOME_SKIPPED,   /* there was nothing to check */
    OUTCOME_DESCRIBED, /* nothing was asked of it */
    OUTCOME_TOTALS,    /* it only sums up the others */
} Outcome;

/* The scene that a record comes from, for pictures. */
typedef struct Overview {
    uint64_t serial; /* counts the scenes of a run from 1 */
    double time;     /* of its first contact, else 0 */
    SpritehitRect (*area)(void *context);
    void (*draw)(void *context, Panel *panel, double time);
    void *context;
    bool is_only; /* the run has no other */
} Overview;

/* The first member of each kind's own struct. It lasts only for the call that passes it. */
typedef struct Record {
    const struct RecordKind *kind;
    bool alone;                             /* the run's only record */
    bool accepted;                          /* by a baseline */
    const char *file, *level, *name, *rule; /* each may be NULL */
    const char *meta;                       /* the user's own JSON, or NULL */
    const Overview *scene;                  /* or NULL */
    long line;                              /* 0 when unknown */
    uint32_t fellows,
        columns; /* where all of a sprite's frames get a record: how many; across its sheet, or 0 */
    uint64_t check_ns, load_ns;
} Record;

typedef void Say(Bytes *text, const Record *record);

/* All from `add_values` on may be NULL. Cells of text are parted by say_next_cell. */
typedef struct RecordKind {
    const char *name;
    Field telltale; /* one that it always has, by which a report of ours is known */
    Outcome (*outcome)(const Record *record);
    void (*add_values)(Values *values, const Record *record);

    const char *(*verdict)(const Record *record); /* the word that starts its line */
    Say *say_subject;                             /* what it is about, in full */
    Say *say_sentence;
    Say *say_row;   /* its cells in a table */
    Say *say_alone; /* a heading, and then cells for the label and the text of each line */
    Say *say_below; /* cells as those, for lines under its row */

    /* For a kind that can fail: what tells it from every other in its file, and then its size. */
    uint64_t (*identify)(Bytes *text, const Record *record);
    Say *say_plainly; /* for a designer; cells for the sentence, and for where each thing is */

    Say *say_caption;
    Panel (*depict)(const Record *record, int w, int h);
    /* Adds it to the picture of its scene, if it belongs to that moment, and returns where. */
    SpritehitRect (*mark)(Panel *panel, double time, const Record *record);
} RecordKind;

extern const RecordKind PAIR_RECORD, MISS_RECORD, IMAGE_RECORD, REACH_RECORD, OUTLINE_RECORD,
    LINT_RECORD, ERROR_RECORD, RULE_RECORD, SUMMARY_RECORD;

/* NULL for a name that no kind has. */
const RecordKind *record_kind_named(const char *name);

static inline Outcome record_outcome(const Record *record) {
    return record->kind->outcome(record);
}

/* For kinds that have only one outcome. */
Outcome always_fails(const Record *record);
Outcome only_describes(const Record *record);

void record_values(Values *values, const Record *record);
/* FILE:LINE, as far as it has them. */
void say_place(Bytes *text, const Record *record);
/* Its sentence, with its place before and its rule after. */
void say_record(Bytes *text, const Record *record);

/* One frame of one sprite, as a record names it. */
typedef struct ReportedSprite {
    const char *name;
    const char *about;            /* what else helps to find it in its file, or NULL */
    const char *title, *found_at; /* as a designer would call it and look for it; or NULL */
    const char *layer;            /* of a cell */
    const char *source;           /* of a row's image, without its folder */
    long line;
    bool has_frame;
    const char *frame_name; /* NULL when frames are only numbered */
    uint32_t frame_number;
    SpritehitMover mover;
    FramePixels pixels;
} ReportedSprite;

typedef struct Listener {
    void *context;
    /* These two return false once nothing more can be written. */
    bool (*record)(void *context, const Record *record);
    bool (*before_wait)(void *context);
    void (*note)(void *context, const char *message);
    void (*accepted)(void *context, const Record *record);
} Listener;
