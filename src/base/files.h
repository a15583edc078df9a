/* What one run knows of the files that it reads and writes. Any thread may ask. */
#pragma once

#include "base/outside.h"
#include "base/system.h"
#include "base/table.h"

/* All zero is one that writes nothing. */
typedef struct Files {
    LIST(FileStamp) outputs; /* that are there already */
    Strings targets;         /* the real paths of all outputs */
    _Atomic bool clashed;    /* an output has turned out to be an input, under whatever name */
    Strings search;          /* folders to look under; borrowed */
    Outside outside;         /* of the level that is being checked; for the thread that checks it */

    SystemLock lock; /* over the rest */
    Arena arena;
    Table noted, by_lower_name;
    Strings notes;
    _Atomic bool has_notes;
} Files;

/* False, and remembered, if this input is one of the outputs. */
bool files_admit_input(Files *files, FileStamp input);
/* Counts the file as an input, even if the run never gets as far as to open it. */
void files_expect_input(Files *files, const char *path);
void files_free(Files *files);

/* Something to tell the user, once in a run. The text is copied. */
void files_note(Files *files, const char *text);
/* Passes on the notes that are new, in sorted order. */
void files_tell(Files *files, void (*tell)(void *context, const char *note), void *context);

/*
 * The file that another one, in `folder`, means by this name; the name as written if there is none.
 * NULL if several fit equally well.
 */
const char *files_find(Files *files, Arena *arena, const char *folder, const char *written,
                       Error *error);

/* False unless the path names a regular file. */
static inline bool file_stamp(const char *path, FileStamp *stamp) {
    return system_look(path, stamp) == FILE_REGULAR;
}

static inline bool is_same_file(FileStamp a, FileStamp b) {
    return a.device == b.device && a.inode == b.inode;
}
