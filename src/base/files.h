/* What one run knows of the files that it reads and writes. */
#pragma once

#include "base/system.h"

/* All zero is one that writes nothing. */
typedef struct Files {
    LIST(FileStamp) outputs;
    _Atomic bool clashed; /* an output has turned out to be an input, under whatever name */
} Files;

/* False, and remembered, if this input is one of the outputs. Any thread may ask. */
bool files_admit_input(Files *files, FileStamp input);
/* Counts the file as an input, even if the run never gets as far as to open it. */
void files_expect_input(Files *files, const char *path);
void files_free(Files *files);

/* False unless the path names a regular file. */
static inline bool file_stamp(const char *path, FileStamp *stamp) {
    return system_look(path, stamp) == FILE_REGULAR;
}

static inline bool is_same_file(FileStamp a, FileStamp b) {
    return a.device == b.device && a.inode == b.inode;
}
