#include "base/input.h"

#include <errno.h>
#include <string.h>

static bool inspect(Input *input, Files *files, InputAccess access, bool is_stdin, Error *error) {
    FileKind kind = system_look_at_open(input->descriptor, &input->stamp);
    if (kind == FILE_MISSING)
        return FAIL(error, "%s", strerror(errno));
    if (kind == FILE_FOLDER)
        return FAIL(error, "this is a folder, not a file");
    if (kind == FILE_REGULAR && !files_admit_input(files, input->stamp))
        return FAIL(error, "this file is both an input and an output");
    input->is_stream = is_stdin || kind != FILE_REGULAR;
    input->size = input->is_stream ? 0 : (size_t)input->stamp.size;
    if (input->is_stream && !is_stdin && !(kind == FILE_PIPE && access == INPUT_STREAMS_TOO))
        return FAIL(error, "this is a %s, not a file", kind == FILE_PIPE ? "pipe" : "device");
    return true;
}

bool input_open(Input *input, Files *files, const char *path, InputAccess access, Error *error) {
    bool typed = access == INPUT_STREAMS_TOO;
    bool is_stdin = typed && !strcmp(path, "-");
    *input = (Input){.descriptor = is_stdin ? system_duplicate(SYSTEM_STDIN)
                                            : system_open_to_read(path, typed)};
    if (input->descriptor < 0)
        return FAIL(error, "%s", errno == ENOENT ? "no such file" : strerror(errno));
    if (inspect(input, files, access, is_stdin, error))
        return true;
    input_close(input);
    return false;
}

void input_close(Input *input) {
    if (input->descriptor >= 0)
        system_close(input->descriptor);
    free(input->data);
    *input = (Input){.descriptor = -1};
}

/* Stdin may be a file that was opened halfway, so there only its size can tell. */
static bool has_shrunk(const Input *input) {
    FileStamp now;
    return system_look_at_open(input->descriptor, &now) == FILE_REGULAR &&
           (now.size < input->stamp.size || now.size < input->taken ||
            (!input->is_stream && input->taken < input->stamp.size));
}

bool input_read_next(Input *input, void *buffer, size_t *size, Error *error) {
    ptrdiff_t got = system_read(input->descriptor, buffer, *size);
    if (got < 0)
        return FAIL(error, "%s", strerror(errno));
    input->taken += *size = (size_t)got;
    return got || !has_shrunk(input) || FAIL(error, "the file was cut short while it was read");
}

bool input_would_wait(const Input *input) {
    return input->is_stream && system_read_would_wait(input->descriptor);
}

bool input_read(const Input *input, size_t at, void *buffer, size_t size, Error *error) {
    if (at > input->size || size > input->size - at)
        return FAIL_CUT_SHORT(error);
    if (input->data) {
        memcpy(buffer, input->data + at, size);
        return true;
    }
    for (size_t done = 0; done < size;) {
        ptrdiff_t got =
            system_read_at(input->descriptor, (char *)buffer + done, size - done, at + done);
        if (got <= 0)
            return got ? FAIL(error, "%s", strerror(errno)) : FAIL_CUT_SHORT(error);
        done += (size_t)got;
    }
    return true;
}

bool input_head(const Input *input, uint8_t head[INPUT_HEAD_SIZE], size_t *size, Error *error) {
    static const char LFS_POINTER[] = "version https://git-lfs";
    *size = input->size < INPUT_HEAD_SIZE ? input->size : INPUT_HEAD_SIZE;
    if (!*size)
        return FAIL(error, "the file is empty");
    if (!input_read(input, 0, head, *size, error))
        return false;
    return *size < sizeof LFS_POINTER || memcmp(head, LFS_POINTER, sizeof LFS_POINTER - 1) != 0 ||
           FAIL(error, "this is a Git LFS pointer, not the file itself; run 'git lfs pull'");
}

/* Stops once it has more than `limit` bytes. */
static bool drain(Input *input, size_t limit, Bytes *bytes, Error *error) {
    size_t got;
    do {
        got = 1 << 16;
        LIST_RESERVE(bytes, got + 1);
        if (!input_read_next(input, bytes->items + bytes->count, &got, error))
            return false;
        input->size = bytes->count += got;
    } while (got && bytes->count <= limit);
    return true;
}

bool input_load(Input *input, size_t limit_mib, Error *error) {
    size_t limit = limit_mib << 20;
    Bytes bytes = {0};
    bool ok = true;
    if (input->is_stream && !input->data) {
        ok = drain(input, limit, &bytes, error);
    } else if (!input->data && input->size <= limit) {
        bytes.items = malloc(input->size + 1);
        ok = bytes.items ? input_read(input, 0, bytes.items, input->size, error)
                         : FAIL_NO_MEMORY(error);
    }
    if (ok && input->size > limit)
        ok = FAIL(error, "the file is past the limit of %zu MiB", limit_mib);
    if (ok && bytes.items) {
        bytes.items[input->size] = '\0';
        input->data = (uint8_t *)bytes.items;
    } else {
        free(bytes.items);
    }
    return ok;
}

bool input_load_if_small(Input *input, Error *error) {
    enum { SMALL_MIB = 8 };
    return input->size > (size_t)SMALL_MIB << 20 || input_load(input, SMALL_MIB, error);
}
