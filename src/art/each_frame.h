/* For the commands that look at art one frame at a time, before it is placed. */
#pragma once

#include "art/files.h"
#include "record/frame.h"

typedef struct FrameVisit {
    Run *run;
    void *context; /* of the task */
    const ArtFile *file;
    const LoadedSprite *loaded;
    uint32_t position, count;
    bool is_the_only_file;
    FrameView view;
} FrameVisit;

/* For a kind of record that each frame gets one of. */
FrameRecord frame_record(const FrameVisit *visit, const RecordKind *kind);

/* Each thread has a state of its own, which starts as all zero. */
typedef struct FrameTask {
    bool (*visit)(const FrameVisit *visit, void *state, Error *error);
    void *context;
    size_t state_size;
    void (*release)(void *state); /* or NULL */
    unsigned placing_keys;        /* a bit for each key of a placement that it applies */
    bool notes_remainders;        /* of a grid, if they hold art */
    void (*tell_failure)(Run *run, const Error *error, const char *file); /* or NULL for an error */
} FrameTask;

/* Returns how many of the files could be read. */
size_t each_frame(Run *run, const ArtFiles *files, FrameTask task);

/* The size that the whole cells of a sheet take up. False if that is all of it, but for
 * a margin. */
bool grid_leaves_a_remainder(const FrameSet *frames, SpritehitRect area, SpritehitPixel *covered);
