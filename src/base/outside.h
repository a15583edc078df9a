/*
 * A level can name any file on the machine, and a report may be public. So a report shows nothing
 * of a file that lies outside both the level's project and every --search folder.
 */
#pragma once

#include "base/memory.h"
#include "base/table.h"

/* All zero is one that has no outside. Only one thread may use it. */
typedef struct Outside {
    Arena arena;
    const char *level_folder;
    Strings inside;       /* real paths of folders, with a closing slash; none without a project */
    Table verdicts;       /* for each path, itself if it lies outside and else "" */
    const char *quotable; /* the first file outside whose text the level has drawn on */
} Outside;

/* Call it before each level is read. */
void outside_begin_level(Outside *outside, const char *level, const Strings *search);
void outside_free(Outside *outside);

/* False for what is not a file. */
bool outside_holds(Outside *outside, const char *path);
/* Call it each time that a level draws on a text file, even one that was read before. */
void outside_note_text(Outside *outside, const char *path);

/*
 * What a reader takes from one file can turn up in an error about any other. So this replaces the
 * whole message, if the level has drawn on text from outside, or if `culprit` is not NULL.
 * Returns whether it did.
 */
bool outside_hide_cause(const Outside *outside, const char *culprit, Error *error);
