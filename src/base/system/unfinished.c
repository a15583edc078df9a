/* The files that must not outlive a run that ends early. */
#include "base/system/unfinished.h"

#include "base/system.h"

#include <stdio.h>

static _Atomic(Unfinished *) newest;

void delete_unfinished(void) {
    for (const Unfinished *file = newest; file; file = file->next)
        system_delete(file->path);
}

void system_track_unfinished(Unfinished *file) {
    file->next = newest;
    newest = file;
    catch_interruptions();
}

void system_forget_unfinished(Unfinished *file) {
    _Atomic(Unfinished *) *link = &newest;
    for (Unfinished *at; (at = *link) != file;)
        link = &at->next;
    *link = file->next;
}

void system_give_up(const char *message) {
    delete_unfinished();
    fputs(message, stderr);
    _Exit(2);
}
