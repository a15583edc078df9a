/* For the commands that look at art one frame at a time, before it is placed. */
#pragma once

#include "command/command.h"
#include "record/frame.h"
#include "run/loaded_sprite.h"

typedef struct FrameVisit {
    Run *run;
    const LoadedSprite *loaded;
    uint32_t position, count;
    bool alone; /* the only frame of the run */
    FrameView view;
} FrameVisit;

/* For a kind of record that each frame gets one of. */
FrameRecord frame_record(const FrameVisit *visit, const RecordKind *kind);

typedef bool VisitFrame(const FrameVisit *visit, void *context, Error *error);

/* Of the request's sprites. A folder means the images below it. Errors are passed on. */
void each_frame(Run *run, const Request *request, VisitFrame *visit, void *context);
