/* Deals files of art out to a crew. */
#pragma once

#include "run/run.h"

/* What one thread has. Its arena and its cache are emptied after every few items. */
typedef struct ArtWorker {
    const struct ArtWork *work;
    Run *run;
    void *state;
    Arena arena;
} ArtWorker;

typedef struct ArtWork {
    size_t count;
    void *context;
    /* A few items are all loaded first, since the first record may have to wait for its turn. */
    void (*want)(ArtWorker *worker, size_t item);
    void (*visit)(ArtWorker *worker, size_t item);
    const char *doing;
    size_t state_size;            /* each state starts as all zero */
    void (*release)(void *state); /* or NULL */
    /* No art may be shown from outside these folders and the project of the first. With none, all
     * may. */
    Strings folders;
} ArtWork;

void art_work_do(Run *run, const ArtWork *work);
