/* What a run finds, and who hears of it. A kind of record is one file here, and a row
 * in kinds.c. */
#pragma once

#include "base/memory.h"
#include "model/scene.h"
#include "picture/panel.h"
#include "record/fields.h"
#include "record/places.h"

/* No kind passes by leaving this out: the first is an error. */
typedef enum Outcome {
    OUTCOME_ERROR,
    OUTCOME_FAILED,
    OUTCOME_WARNED, /* failed, but the run does not */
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
    void (*draw)(void *context, Painter *painter, double time);
    /* Draws what the art does not show of the rule's `a`, as side 0, or of its `b`. With `art_too`
     * it draws all of that side. */
    void (*draw_side)(void *context, Painter *painter, const struct Rule *rule, int side,
                      bool art_too);
    void *context;
    size_t level_count; /* about how many scenes the run has; 1 if it has no other */
} Overview;

/* What a walk adds to the pictures of its findings. */
typedef struct Sketch {
    void *context;
    void (*shade)(void *context, Painter *painter);
    void (*draw_way)(void *context, Painter *painter, SpritehitRect to); /* or NULL */
} Sketch;

/* What the pictures of a record draw behind it. They need the level's art, so it lasts only as long
 * as that. */
typedef struct Backdrop {
    const Overview *scene;   /* or NULL */
    const struct Rule *rule; /* whose sides are drawn, or NULL */
    const Sketch *sketch;    /* or NULL */
    const Overview *home;    /* for a door: the scene that it stands in, and where */
    SpritehitRect door;
} Backdrop;

/* For the pictures of a sprite whose frames each get a record. */
typedef struct FrameLayout {
    uint32_t count;
    uint32_t columns; /* how many of them lie side by side on their sheet, or 0 */
} FrameLayout;

enum { ID_LENGTH = 8 };

/* The first member of each kind's own struct. A listener may use it only during the call that
 * passes it. */
typedef struct Record {
    const struct RecordKind *kind;
    bool alone;      /* the run's only record */
    bool accepted;   /* by a baseline */
    bool only_warns; /* it is a warning, and the run is not strict */
    Severity severity;
    char id[ID_LENGTH + 1];                 /* of a failure that has a severity; else empty */
    bool is_last_allowed;                   /* by --max-hits in its scene */
    const char *file, *level, *name, *rule; /* each may be NULL */
    const char *meta;                       /* the user's own JSON, or NULL */
    long line;                              /* 0 when unknown */
    uint64_t check_ns, load_ns;
    const struct ReportedSprite *a, *b; /* the sprites that it is about; each may be NULL */
    uint64_t count;    /* of the findings that it stands for; 0 where none are ever merged */
    const char *model; /* the tile or prefab that they all come from, or NULL */
    const char *to, *to_level; /* for a door: the file that it leads to, and the level in that */
    SpritehitRect area; /* of a finding that is about a stretch of the level, or a group of cells */
    Places places;      /* of that area: its cells, or where the corner of the body's box can be */
    struct Record *also; /* the next of the other findings that it stands for, or NULL */
    int64_t cell_size;   /* of the level that it lies in, or 0 */
    const char *advice;  /* what would mend it, where that is not to move its thing; or NULL */
    Backdrop backdrop;
    FrameLayout frames;
} Record;

typedef void Say(Bytes *text, const Record *record);

/* Where a picture of a record looks. */
typedef struct Focus {
    SpritehitRect window; /* what a close-up shows */
    SpritehitRect place;  /* where its mark belongs on a map */
    double time;
} Focus;

/* How a kind of record is drawn. */
typedef struct Depiction {
    Say *say_caption;
    Focus (*focus)(const Record *record);
    void (*draw)(Painter *painter, const Record *record); /* all but its scene */
    /* Marks it in the picture of its whole scene, if it is of that moment. May be NULL. */
    void (*mark)(Panel *panel, double time, const Record *record);
    /* Draws the old or the new version of a change alone, and returns its window. May be NULL. */
    SpritehitRect (*draw_version)(Painter *painter, const Record *record, bool is_new);
} Depiction;

/*
 * A kind that can fail must have `verdict` and `say_sentence`; record_is_sound asserts
 * it. Any other hook may be NULL. Cells of text are parted by say_next_cell.
 */
typedef struct RecordKind {
    const char *name;
    Field known_by; /* a field that it always has, by which a report of ours is recognised */
    Outcome (*outcome)(const Record *record);
    void (*add_values)(Values *values, const Record *record);

    const char *(*verdict)(const Record *record); /* the word that starts its line */
    Say *say_subject;                             /* what it is about, in full */
    Say *say_sentence;
    Say *say_row;     /* its cells in a table */
    Say *say_alone;   /* a heading, and then cells for the label and the text of each line */
    Say *say_below;   /* cells as those, for lines under its row */
    Say *say_above;   /* cells as those, for lines that go before it */
    Say *say_plainly; /* for a designer; cells for the sentence, and for where each thing is */
    Depiction picture;
    bool is_unlisted; /* it has no values, so JSON and CSV leave it out */
} RecordKind;

extern const RecordKind PAIR_RECORD, MISS_RECORD, IMAGE_RECORD, REACH_RECORD, OUTLINE_RECORD,
    LINT_RECORD, ERROR_RECORD, RULE_RECORD, SUMMARY_RECORD, LOST_RECORD, COPY_RECORD, POCKET_RECORD,
    LEAK_RECORD, TRAP_RECORD, LINK_RECORD, FAULT_RECORD, LEVEL_RECORD, CHANGE_RECORD,
    GONE_FILE_RECORD;

/* NULL for a name that no kind has. */
const RecordKind *record_kind_named(const char *name);

static inline Outcome record_outcome(const Record *record) {
    Outcome outcome = record->kind->outcome(record);
    return outcome == OUTCOME_FAILED && record->only_warns ? OUTCOME_WARNED : outcome;
}

/* Whether it failed, be that an error or a warning. */
static inline bool record_is_a_failure(const Record *record) {
    return record->kind->outcome(record) == OUTCOME_FAILED;
}

/* The word that starts its line, or NULL. */
const char *record_verdict(const Record *record);

/* Whether its sprites and its scene are those of the level that its door leads to. */
static inline bool record_lies_in_target(const Record *record) {
    return record->to && record->kind != &LINK_RECORD;
}

static inline bool record_is_a_group_of_cells(const Record *record) {
    return record->count && record->area.w;
}

/* Whether its kind has all the hooks that reports call for its outcome. */
bool record_is_sound(const Record *record);

/* For kinds that have only one outcome. */
Outcome always_fails(const Record *record);
Outcome only_describes(const Record *record);

void record_values(Values *values, const Record *record);
/* FILE:LINE, as far as it has them. */
void say_place(Bytes *text, const Record *record);
/* These two end a sentence: with where its door leads, and with the findings that it stands for. */
void say_target(Bytes *text, const Record *record);
void say_merged(Bytes *text, const Record *record);
/* Starts a plain sentence with one of its sprites. For a door, that is the place where it leads. */
void say_plain_subject(Bytes *text, const Record *record, const struct ReportedSprite *sprite);
/* Its sentence, with its place before and its rule after. */
void say_record(Bytes *text, const Record *record);

/* One frame of one sprite, as a record names it. */
typedef struct ReportedSprite {
    const char *name;
    const char *about;            /* what else helps to find it in its file, or NULL */
    const char *title, *found_at; /* as a designer would call it and look for it; or NULL */
    const char *thing;            /* the name of the thing that it is a part of, or NULL */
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
    /* Hears how many files have been "read" or "checked" so far, and of how many. May be NULL. */
    void (*progress)(void *context, const char *doing, size_t done, size_t count);
} Listener;
