/* For the commands that look at art one frame at a time, before it is placed. */
#pragma once

#include "command/command.h"
#include "record/frame.h"
#include "run/loaded_sprite.h"

typedef struct FrameVisit {
    Run *run;
    const Request *request;
    const LoadedSprite *loaded;
    uint32_t position, count;
    bool alone; /* the only frame of the run */
    FrameView view;
} FrameVisit;

/* For a kind of record that each frame gets one of. */
FrameRecord frame_record(const FrameVisit *visit, const RecordKind *kind);

/* Each thread has a state of its own, which starts as all zero. */
typedef struct FrameTask {
    bool (*visit)(const FrameVisit *visit, void *state, Error *error);
    size_t state_size;
    void (*release)(void *state); /* or NULL */
} FrameTask;

/* Of the request's sprites. A folder means the images below it. Errors are passed on. */
void each_frame(Run *run, const Request *request, FrameTask task);
