/*
 * A crew is a few threads that work on many files, and give the output that one thread would. Each
 * thread has a run of its own, and whatever that says waits until all the earlier items are done.
 */
#pragma once

#include "run/run.h"

typedef struct Task {
    size_t count;
    void *context;
    /* Each thread makes its own state. `end`, which may be NULL, is called once all the work is
     * done, on one thread. */
    void *(*begin)(void *context, Run *own);
    void (*work)(void *state, size_t item);
    void (*end)(void *state);
    const char *doing; /* for the progress line: what is done to files, or NULL; and to how many */
    size_t file_count;
    /*
     * For work whose items are not known beforehand; `count` then only limits the threads. One
     * thread at a time calls it to take the next item, and stops if it returns false. It may be
     * NULL.
     */
    bool (*take)(void *state);
} Task;

void crew_do(Run *run, const Task *task);

/* Returns at once outside a crew. */
void run_await_turn(Run *run);
