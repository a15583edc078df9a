#include "base/output.h"

#include "base/clash.h"
#include "base/path.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *follow_links(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return arena_string(arena, resolved);
    if (realpath(path_join(arena, path_folder(arena, path), "."), resolved))
        return arena_string(arena, path_join(arena, resolved, path_base_name(path)));
    return path;
}

static int open_draft(Output *output, mode_t mode) {
    const char *folder = path_folder(&output->arena, output->target);
    char *draft = arena_format(&output->arena, "%s.spritehit-XXXXXX", folder);
    int descriptor = mkstemp(draft);
    if (descriptor >= 0) {
        output->draft = draft;
        system_track_unfinished(draft);
        fchmod(descriptor, mode);
    }
    return descriptor;
}

static mode_t usual_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Replacing the file that stdout goes to would lose what is there, and what follows. */
static bool is_stdout(const struct stat *file) {
    struct stat status;
    return !fstat(SYSTEM_STDOUT, &status) && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

bool output_open(Output *output, const char *path, Error *error) {
    *output = (Output){.name = path};
    output->target = follow_links(&output->arena, path);
    clash_reserve_output(path);
    struct stat status;
    int descriptor = -1;
    if (stat(path, &status))
        descriptor = open_draft(output, usual_mode());
    else if (is_stdout(&status))
        descriptor = dup(SYSTEM_STDOUT);
    else if (!S_ISREG(status.st_mode))
        descriptor = open(path, O_WRONLY | O_NOCTTY);
    else if (!access(path, W_OK))
        descriptor = open_draft(output, status.st_mode & 0777);
    if (descriptor < 0) {
        error_set(error, "%s: cannot write: %s", path, strerror(errno));
        output_discard(output);
        return false;
    }
    output->writer = writer_new(descriptor);
    return true;
}

/* Returns an errno value. */
static int finish(Output *output) {
    writer_flush(output->writer);
    int failure = output->writer->failure;
    if (close(output->writer->descriptor) && !failure)
        failure = errno;
    free(output->writer);
    output->writer = NULL;
    if (!failure && output->draft && rename(output->draft, output->target))
        failure = errno;
    return failure;
}

bool output_commit(Output *output, Error *error) {
    bool ok = !clash_happened() ||
              FAIL(error, "%s: not written, since an output is also an input", output->name);
    int failure = ok ? finish(output) : 0;
    if (failure)
        ok = FAIL(error, "%s: cannot write: %s", output->name, strerror(failure));
    output_discard(output);
    return ok;
}

void output_discard(Output *output) {
    if (output->writer)
        close(output->writer->descriptor);
    if (output->draft) {
        unlink(output->draft);
        system_forget_unfinished(output->draft);
    }
    free(output->writer);
    arena_free(&output->arena);
    *output = (Output){0};
}
