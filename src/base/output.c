#include "base/output.h"

#include "base/input.h"
#include "base/path.h"

#include <errno.h>
#include <inttypes.h>

static bool is_of_kind(Output *output, OutputKind kind) {
    Input input;
    Error error;
    if (!input_open(&input, &(Files){0}, output->target, INPUT_FILES_ONLY, &error))
        return false;
    size_t size = input.size < GLIMPSE_SIZE ? input.size : GLIMPSE_SIZE;
    char *head = arena_allocate(&output->arena, size + 1);
    char *tail = arena_allocate(&output->arena, size + 1);
    bool is_one = input_read(&input, 0, head, size, &error) &&
                  input_read(&input, input.size - size, tail, size, &error) &&
                  kind.is_one(&(Glimpse){head, tail, size});
    input_close(&input);
    return is_one;
}

static int open_draft(Output *output) {
    const char *folder = path_folder(&output->arena, output->target);
    const char *draft;
    int descriptor;
    uint64_t number = system_nanoseconds();
    do
        draft = arena_format(&output->arena, "%s.spritehit-%" PRIx64, folder, number++);
    while ((descriptor = system_create_draft(draft, output->target)) < 0 && errno == EEXIST);
    if (descriptor >= 0) {
        output->draft.path = draft;
        system_track_unfinished(&output->draft);
    }
    return descriptor;
}

static bool open_writer(Output *output, Files *files, OutputKind kind, bool force, Error *error) {
    FileStamp stamp;
    FileStamp standard;
    FileKind found = system_look(output->name, &stamp);
    if (found == FILE_REGULAR)
        LIST_ADD(&files->outputs, stamp);
    int descriptor = -1;
    if (found == FILE_MISSING) {
        descriptor = errno == ENOENT ? open_draft(output) : -1;
    } else if (system_look_at_open(SYSTEM_STDOUT, &standard) && is_same_file(stamp, standard)) {
        /* Replacing the file that stdout goes to would lose what is there, and what follows. */
        descriptor = system_duplicate(SYSTEM_STDOUT);
    } else if (found != FILE_REGULAR) {
        descriptor = system_open_device(output->name);
    } else if (system_may_write(output->name)) {
        output->forced = stamp.size && !is_of_kind(output, kind);
        if (output->forced && !force)
            return FAIL(error,
                        "not replaced, as it is no %s that spritehit wrote; name another file, "
                        "or add --force",
                        kind.name);
        descriptor = open_draft(output);
    }
    if (descriptor < 0)
        return FAIL(error, "cannot write: %s", strerror(errno));
    output->writer = writer_new(descriptor);
    return true;
}

static void claim_target(Output *output) {
    FileKind kind = system_look(output->target, &output->original);
    if (kind != FILE_MISSING && kind != FILE_REGULAR)
        return;
    output->is_exclusive = true;
    output->claim = system_claim(output->target);
    output->has_claim = output->claim >= 0;
    /* Another run may have written the file while this one waited. */
    system_look(output->target, &output->original);
}

/* An editor takes no lock, and some systems have none. */
static bool is_overtaken(const Output *output) {
    if (!output->is_exclusive || !output->draft.path)
        return false;
    FileStamp now;
    system_look(output->target, &now);
    return memcmp(&now, &output->original, sizeof now) != 0;
}

/* Neither of two outputs with one target is written, since nobody can say which was meant. */
static bool take_target(const Output *output, Files *files, Error *error) {
    for (size_t i = 0; i < files->targets.count; i++)
        if (!strcmp(files->targets.items[i], output->target)) {
            files->clashed = true;
            return FAIL(error, "two outputs of this run name the same file");
        }
    LIST_ADD(&files->targets, arena_string(&files->arena, output->target));
    return true;
}

bool output_open(Output *output, Files *files, const char *path, OutputKind kind, bool force,
                 Error *error) {
    *output = (Output){.name = path, .files = files};
    output->target = system_real_path(&output->arena, path);
    if (kind.is_exclusive)
        claim_target(output);
    if (take_target(output, files, error) && open_writer(output, files, kind, force, error))
        return true;
    output_discard(output);
    return FAIL_AT(error, path, 0);
}

static bool finish(Output *output, Error *error) {
    writer_flush(output->writer);
    int failure = output->writer->failure;
    if (!system_close(output->writer->descriptor) && !failure)
        failure = errno;
    free(output->writer);
    output->writer = NULL;
    if (is_overtaken(output))
        return FAIL(error, "not written, as something else wrote it meanwhile; run this again");
    if (!failure && output->draft.path && !system_replace(output->draft.path, output->target))
        failure = errno;
    return !failure || FAIL(error, "cannot write: %s", strerror(failure));
}

bool output_commit(Output *output, bool had_errors, Error *error) {
    bool ok =
        (!output->files->clashed ||
         FAIL(error, "not written, since an output is also an input, or another output")) &&
        (!output->forced || !had_errors ||
         FAIL(error, "not replaced: after errors, it could be an input that was not reached")) &&
        finish(output, error);
    if (!ok)
        error_locate(error, output->name, 0);
    output_discard(output);
    return ok;
}

void output_discard(Output *output) {
    if (output->writer)
        system_close(output->writer->descriptor);
    if (output->draft.path) {
        system_delete(output->draft.path);
        system_forget_unfinished(&output->draft);
    }
    if (output->has_claim)
        system_close(output->claim);
    free(output->writer);
    arena_free(&output->arena);
    *output = (Output){0};
}
