#include "base/input.h"

#include "base/clash.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static FileStamp stamp_of(const struct stat *status) {
    return (FileStamp){status->st_dev, status->st_ino, (uint64_t)status->st_size,
                       status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
}

bool file_stamp(const char *path, FileStamp *stamp) {
    struct stat status;
    *stamp = (FileStamp){0};
    if (stat(path, &status) || !S_ISREG(status.st_mode))
        return false;
    *stamp = stamp_of(&status);
    return true;
}

static bool inspect(Input *input, InputAccess access, bool is_stdin, Error *error) {
    struct stat status;
    if (fstat(input->descriptor, &status))
        return FAIL(error, "%s", strerror(errno));
    if (S_ISDIR(status.st_mode))
        return FAIL(error, "this is a folder, not a file");
    input->stamp = stamp_of(&status);
    if (clash_with_input(input->stamp))
        return FAIL(error, "this file is both an input and an output");
    input->is_stream = is_stdin || !S_ISREG(status.st_mode);
    input->size = input->is_stream ? 0 : (size_t)status.st_size;
    bool is_pipe = S_ISFIFO(status.st_mode);
    if (input->is_stream && !is_stdin && !(is_pipe && access == INPUT_STREAMS_TOO))
        return FAIL(error, "this is a %s, not a file", is_pipe ? "pipe" : "device");
    return true;
}

bool input_open(Input *input, const char *path, InputAccess access, Error *error) {
    bool is_stdin = access == INPUT_STREAMS_TOO && !strcmp(path, "-");
    int flags = O_RDONLY | O_NOCTTY | (access == INPUT_FILES_ONLY ? O_NONBLOCK : 0);
    *input = (Input){.descriptor = is_stdin ? dup(SYSTEM_STDIN) : open(path, flags)};
    if (input->descriptor < 0)
        return FAIL(error, "%s", errno == ENOENT ? "no such file" : strerror(errno));
    if (inspect(input, access, is_stdin, error))
        return true;
    input_close(input);
    return false;
}

void input_close(Input *input) {
    if (input->descriptor >= 0)
        close(input->descriptor);
    free(input->data);
    *input = (Input){.descriptor = -1};
}

bool input_read_next(const Input *input, void *buffer, size_t *size, Error *error) {
    ssize_t got;
    /* A parent may hand over a pipe that does not block. */
    while ((got = read(input->descriptor, buffer, *size)) < 0 && errno == EAGAIN)
        poll(&(struct pollfd){.fd = input->descriptor, .events = POLLIN}, 1, -1);
    if (got < 0)
        return FAIL(error, "%s", strerror(errno));
    *size = (size_t)got;
    return true;
}

bool input_would_wait(const Input *input) {
    return input->is_stream &&
           poll(&(struct pollfd){.fd = input->descriptor, .events = POLLIN}, 1, 0) < 1;
}

bool input_read(const Input *input, size_t at, void *buffer, size_t size, Error *error) {
    if (at > input->size || size > input->size - at)
        return FAIL_CUT_SHORT(error);
    if (input->data) {
        memcpy(buffer, input->data + at, size);
        return true;
    }
    for (size_t done = 0; done < size;) {
        ssize_t got =
            pread(input->descriptor, (char *)buffer + done, size - done, (off_t)(at + done));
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
