/* What checks find, and who hears of it. Reports need nothing else from this folder. */
#pragma once

#include "core/cut.h"
#include "read/expect.h"

/* Where a frame's colours are. */
typedef struct Skin {
    const uint8_t *rgba; /* NULL for a shape, and unless a picture was asked for */
    int sheet_w;
    ShCut cut;
} Skin;

/* One frame of one sprite. */
typedef struct Subject {
    const char *name;
    const char *about; /* what else helps to find it in its file, or NULL */
    long line;
    bool has_frame;
    const char *frame_name; /* NULL when frames are only numbered */
    uint32_t frame_number;
    SpritehitMover mover;
    Skin skin;
} Subject;

typedef struct FrameFacts {
    int64_t w, h;
    uint64_t solid, faint;
    SpritehitRect bounds;
    const SpritehitMask *firm; /* NULL for a shape */
} FrameFacts;

typedef struct Totals {
    uint64_t sprites, pairs, collisions, failed, errors;
    uint64_t check_ns, load_ns;
    bool at_max_hits;
    uint64_t rows, median_ns, percentile_99_ns, slowest_ns; /* of a batch */
} Totals;

typedef enum RecordType {
    RECORD_PAIR,
    RECORD_MISS,
    RECORD_IMAGE,
    RECORD_ERROR,
    RECORD_SUMMARY,
} RecordType;

/* It and all that it points at last only for the call that passes it. */
typedef struct Record {
    RecordType type;
    bool alone; /* the run's only record */
    bool ok;
    const char *file, *name, *rule; /* each may be NULL */
    long line;                      /* 0 when unknown */

    const Question *question;
    const Subject *a, *b; /* of a miss, b is one of its counterparts or NULL */
    int32_t steps;        /* -1 without motion */
    SpritehitEncounter encounter;
    uint32_t repeats; /* 0 unless asked for */
    uint64_t check_ns, check_min_ns, load_ns;

    const FrameFacts *facts;
    const char *message;
    const Totals *totals;
} Record;

/* All the sprites of a scene, for a picture. */
typedef struct Overview {
    const char *file; /* NULL on the command line */
    double time;      /* of the first contact, else 0 */
    size_t count;
    /* False for a sprite that cannot be drawn. */
    bool (*fetch)(void *context, size_t index, Subject *subject);
    void *context;
} Overview;

typedef struct Listener {
    void *context;
    /* These two return false once nothing more can be written. */
    bool (*record)(void *context, const Record *record);
    bool (*before_wait)(void *context);
    void (*note)(void *context, const char *message);
    /* NULL unless a picture is drawn. It comes before the records of a scene file. */
    void (*overview)(void *context, const Overview *overview);
} Listener;
