#include "image/memo.h"

#include "image/sink.h"

#include <string.h>

/* Keeping colours makes one decoding several times slower, so two ways are not yet worth it. */
enum { CHANGES_WORTH_IT = 2, MOST_KEPT_PIXELS = 1 << 26 };

static bool redo(const Image *pixels, Sink *sink, Error *error) {
    bool ok = sink_begin(sink, pixels->w, pixels->h, (int64_t)pixels->frames.count, error);
    for (size_t i = 0; ok && i < pixels->frames.count; i++)
        ok = sink_put_frame(sink, pixels->frames.items[i].rgba, error);
    sink_free(sink);
    if (!ok)
        image_free(sink->image);
    return ok;
}

static void keep_pixels(ImageMemo *memo, MemoSlot *slot, Input *input) {
    Error ignored;
    if (!image_decode(input, slot->last, (Extras){.colours = true}, &slot->pixels, &ignored) ||
        !slot->pixels.frames.items->rgba)
        image_free(&slot->pixels);
    int64_t kept = 0;
    for (MemoSlot *each = memo->slots; each < memo->slots + COUNT_OF(memo->slots); each++)
        kept += (int64_t)each->pixels.w * each->pixels.h * (int64_t)each->pixels.frames.count;
    if (kept > MOST_KEPT_PIXELS)
        image_free(&slot->pixels);
}

bool memo_decode(ImageMemo *memo, Input *input, Solidity solidity, Extras extras, Image *image,
                 Error *error) {
    MemoSlot *slot = &memo->slots[input->stamp.inode % COUNT_OF(memo->slots)];
    system_lock(&memo->lock);
    if (input->is_stream || memcmp(&slot->stamp, &input->stamp, sizeof slot->stamp) != 0 ||
        slot->last.as_stored != solidity.as_stored) {
        image_free(&slot->pixels);
        *slot = (MemoSlot){input->stamp, .last = solidity};
    }
    bool differs = memcmp(&slot->last, &solidity, sizeof solidity) != 0;
    slot->last = solidity;
    if (differs && ++slot->changes == CHANGES_WORTH_IT)
        keep_pixels(memo, slot, input);
    *image = (Image){0};
    bool is_kept = slot->pixels.frames.count;
    bool ok = is_kept && redo(&slot->pixels, &(Sink){solidity, extras, .image = image}, error);
    system_unlock(&memo->lock);
    return is_kept ? ok : image_decode(input, solidity, extras, image, error);
}

void memo_free(ImageMemo *memo) {
    for (size_t i = 0; i < COUNT_OF(memo->slots); i++)
        image_free(&memo->slots[i].pixels);
}
