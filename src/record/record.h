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

struct Rule;

/* What the two colours stand for in which a rule's sides were drawn. NULL for a side that was not.
 */
typedef struct Legend {
    const char *a, *b;
} Legend;

/* The scene that a record comes from, for pictures. */
typedef struct Overview {
    uint64_t serial; /* counts the scenes of a run from 1 */
    double time;     /* of its first contact, else 0 */
    SpritehitRect (*area)(void *context);
    void (*draw)(void *context, Panel *panel, double time);
    /* Draws what of the rule's sides the art does not show; with `all_of_b`, its art in `b` too. */
    Legend (*draw_sides)(void *context, Panel *panel, const struct Rule *rule, bool all_of_b);
    void *context;
    size_t level_count; /* about how many scenes the run has; 1 if it has no other */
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
    uint32_t frame_count; /* where each frame of a sprite gets a record: how many there are */
    uint32_t columns;     /* how many of those frames lie side by side on their sheet, or 0 */
    uint64_t check_ns, load_ns;
    const struct ReportedSprite *a, *b; /* the sprites that it is about; each may be NULL */
    uint64_t count;           /* of the findings that it stands for; 0 where none are ever merged */
    const char *model;        /* the tile or scene file that they all come from, or NULL */
    const struct Rule *asked; /* the rule that found it, or NULL */
    bool is_last_allowed;     /* by --max-hits in its scene */
    const Overview *home;     /* for a door: the scene that it stands in, and where */
    SpritehitRect door;
    const char *to, *to_level; /* for a door: the file that it leads to, and the level in that */
    SpritehitRect area; /* of a finding that is about a stretch of the level, or a group of cells */
} Record;

/* The ways in which a finding can get worse. A larger number is always worse. */
typedef enum Measure {
    MEASURE_PIXELS,
    MEASURE_CELLS,
    MEASURE_DEPTH,     /* the area in which two boxes overlap, where no pixel is counted */
    MEASURE_SHORTFALL, /* what a gap lacks of the clearance */
    MEASURE_GAP,       /* how far a thing is from what it should meet */
    MEASURE_DROP,      /* how far a thing must move up or down to stand */
    MEASURE_COUNT,
} Measure;

/* What a baseline knows a finding by. */
typedef struct Identity {
    Bytes text;    /* tells it from every other finding of its rule in its level */
    uint64_t path; /* a digest of the lines and motions in it, or 0 if it has none */
    double measures[MEASURE_COUNT];
} Identity;

typedef void Say(Bytes *text, const Record *record);

/*
 * A kind that can fail must have `verdict`, `say_sentence` and `identify`; record_is_sound asserts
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
    Say *say_row;   /* its cells in a table */
    Say *say_alone; /* a heading, and then cells for the label and the text of each line */
    Say *say_below; /* cells as those, for lines under its row */

    Say *say_above; /* cells as those, for lines that go before it */

    /* Fills in an identity that starts as all zero. */
    void (*identify)(Identity *identity, const Record *record);
    Say *say_plainly; /* for a designer; cells for the sentence, and for where each thing is */

    Say *say_caption;
    Panel (*depict)(const Record *record, int w, int h);
    /* These three are for the picture of its scene. */
    SpritehitRect (*locate)(const Record *record);
    void (*mark)(Panel *panel, double time,
                 const Record *record);                 /* if it belongs to that moment */
    void (*sketch)(Panel *panel, const Record *record); /* what its rule has found out */
    bool is_unlisted; /* it has no values, so JSON and CSV leave it out */
} RecordKind;

extern const RecordKind PAIR_RECORD, MISS_RECORD, IMAGE_RECORD, REACH_RECORD, OUTLINE_RECORD,
    LINT_RECORD, ERROR_RECORD, RULE_RECORD, SUMMARY_RECORD, LOST_RECORD, COPY_RECORD, POCKET_RECORD,
    LEAK_RECORD, LINK_RECORD;

/* NULL for a name that no kind has. */
const RecordKind *record_kind_named(const char *name);

static inline Outcome record_outcome(const Record *record) {
    return record->kind->outcome(record);
}

/* Whether its sprites and its scene are those of the level that its door leads to. */
static inline bool record_lies_in_target(const Record *record) {
    return record->to && record->kind != &LINK_RECORD;
}

static inline bool record_is_a_group_of_cells(const Record *record) {
    return record->count && record->area.w;
}

/* Whether its kind has all the hooks that reports and baselines call for its outcome. */
bool record_is_sound(const Record *record);

/* Draws the part of its scene that the panel shows, with the walls and shapes of its rule. */
void record_draw_scene(const Record *record, Panel *panel, double time);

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
