#include "image/stb.h"

#include <stb_image.h>
#include <string.h>

typedef struct Feed {
    StbFile file;
    size_t at;
    const char *read_ahead; /* stb_image's own buffer, which it fills further than it needs */
    bool ran_out;
} Feed;

static size_t bytes_left(const Feed *feed) {
    return feed->file.header_size + feed->file.body_size - feed->at;
}

static int feed_read(void *context, char *buffer, int wanted) {
    Feed *feed = context;
    const StbFile *file = &feed->file;
    if (!feed->read_ahead)
        feed->read_ahead = buffer;
    size_t size = (size_t)wanted < bytes_left(feed) ? (size_t)wanted : bytes_left(feed);
    if (size < (size_t)wanted && (!size || buffer != feed->read_ahead))
        feed->ran_out = true;
    size_t done = 0;
    for (; done < size && feed->at < file->header_size; done++)
        buffer[done] = (char)file->header[feed->at++];
    if (done < size)
        memcpy(buffer + done, file->body + (feed->at - file->header_size), size - done);
    feed->at += size - done;
    return (int)size;
}

static void feed_skip(void *context, int count) {
    Feed *feed = context;
    feed->ran_out |= (size_t)count > bytes_left(feed);
    feed->at += feed->ran_out ? bytes_left(feed) : (size_t)count;
}

static int feed_ended(void *context) {
    return !bytes_left(context);
}

uint8_t *stb_decode(StbFile file, int w, int h, int channels, Error *error) {
    const stbi_io_callbacks callbacks = {feed_read, feed_skip, feed_ended};
    Feed feed = {.file = file};
    int found_w = 0;
    int found_h = 0;
    uint8_t *pixels =
        stbi_load_from_callbacks(&callbacks, &feed, &found_w, &found_h, NULL, channels);
    if (pixels && !feed.ran_out && found_w == w && found_h == h)
        return pixels;
    const char *reason = pixels ? "its sizes disagree" : stbi_failure_reason();
    if (feed.ran_out)
        (void)FAIL_CUT_SHORT(error);
    else
        error_set(error, "cannot read this %s: %s", file.format, reason ? reason : "it is damaged");
    free(pixels);
    return NULL;
}
