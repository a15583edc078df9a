/*
 * 8-bit RGBA, inflated in one go by libdeflate. Each byte of a pixel is filtered on its own, so
 * only the alpha bytes need their filters undone.
 */
#include "image/png_file.h"

#include "base/system.h"

#include <libdeflate.h>
#include <string.h>

/* libdeflate needs the whole image in memory; past this, libpng's row at a time is worth more. */
enum { MAX_INFLATED = 64 << 20 };

enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

/* Pixels that are looked at together, for the shortcuts through flat areas. */
enum { GROUP = sizeof(uint64_t) };

static uint64_t group_at(const uint8_t *bytes) {
    uint64_t group;
    memcpy(&group, bytes, sizeof group);
    return group;
}

static int paeth(int left, int up, int corner) {
    int left_error = abs(up - corner);
    int up_error = abs(left - corner);
    int corner_error = abs(left + up - 2 * corner);
    int nearer = up_error < left_error ? up : left;
    int nearer_error = up_error < left_error ? up_error : left_error;
    return corner_error < nearer_error ? corner : nearer;
}

/* Each of these three returns the group's last pixel, for the next group to start from. */

static uint8_t undo_sub(uint8_t *row, uint8_t left) {
    if (!group_at(row))
        return *(uint8_t *)memset(row, left, GROUP);
    for (int i = 0; i < GROUP; i++)
        left = row[i] += left;
    return left;
}

static uint8_t undo_average(uint8_t *row, const uint8_t *above, uint8_t left) {
    if (!group_at(row) && group_at(above) == left * UINT64_C(0x0101010101010101))
        return *(uint8_t *)memset(row, left, GROUP);
    for (int i = 0; i < GROUP; i++)
        left = row[i] += (uint8_t)((left + above[i]) / 2);
    return left;
}

static uint8_t undo_paeth(uint8_t *row, const uint8_t *above, uint8_t left) {
    /* Under a flat stretch the prediction is always the left pixel. */
    if (group_at(above) == group_at(above - 1))
        return undo_sub(row, left);
    for (int i = 0; i < GROUP; i++)
        left = row[i] += (uint8_t)paeth(left, above[i], above[i - 1]);
    return left;
}

/* Both rows have a zero before them, and room for a last whole group. */
static bool unfilter(int filter, uint8_t *restrict row, const uint8_t *restrict above, size_t w) {
    uint8_t left = 0;
    switch (filter) {
    case FILTER_NONE:
        return true;
    case FILTER_SUB:
        for (size_t x = 0; x < w; x += GROUP)
            left = undo_sub(row + x, left);
        return true;
    case FILTER_UP:
        for (size_t x = 0; x < w; x++)
            row[x] += above[x];
        return true;
    case FILTER_AVERAGE:
        for (size_t x = 0; x < w; x += GROUP)
            left = undo_average(row + x, above + x, left);
        return true;
    case FILTER_PAETH:
        for (size_t x = 0; x < w; x += GROUP)
            left = undo_paeth(row + x, above + x, left);
        return true;
    default:
        return false;
    }
}

static void take_alpha(uint8_t *restrict alpha, const uint8_t *restrict rgba, size_t w) {
    for (size_t x = 0; x < w; x++)
        alpha[x] = rgba[x * 4 + 3];
}

static bool put_rows(const PngFile *file, const uint8_t *filtered, Sink *sink) {
    size_t w = file->w;
    size_t pitch = 1 + w + GROUP;
    uint8_t *rows = calloc(2, pitch);
    bool ok = rows;
    for (uint32_t y = 0; ok && y < file->h; y++, filtered += 1 + w * 4) {
        uint8_t *row = rows + y % 2 * pitch + 1;
        take_alpha(row, filtered + 1, w);
        ok = unfilter(filtered[0], row, rows + (y + 1) % 2 * pitch + 1, w);
        sink_put_alpha(sink, (int)y, row);
    }
    free(rows);
    return ok;
}

/*
 * libdeflate gives a meaning to four codes that deflate reserves and zlib refuses. A block can hold
 * them if it has the fixed codes, or declares too many. Only the first block's header can be found.
 */
static bool may_use_reserved_codes(const uint8_t *stream, size_t size) {
    enum { FIXED = 1, DYNAMIC = 2, MOST_DECLARED = 29 };
    if (size < 4)
        return true;
    int kind = stream[2] >> 1 & 3;
    return kind == FIXED || (kind == DYNAMIC &&
                             (stream[2] >> 3 > MOST_DECLARED || (stream[3] & 31) > MOST_DECLARED));
}

static bool inflate_exactly(const PngFile *file, uint8_t *filtered, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    uint8_t *joined = malloc(file->input->size);
    size_t joined_size = 0;
    for (size_t i = 0; joined && i < file->pieces.count; i++) {
        PngPiece piece = file->pieces.items[i];
        memcpy(joined + joined_size, file->input->data + piece.at, piece.size);
        joined_size += piece.size;
    }
    bool ok = inflater && joined && !may_use_reserved_codes(joined, joined_size) &&
              libdeflate_zlib_decompress(inflater, joined, joined_size, filtered, size, NULL) ==
                  LIBDEFLATE_SUCCESS;
    free(joined);
    libdeflate_free_decompressor(inflater);
    return ok;
}

bool png_try_fast_decode(const PngFile *file, Sink *sink) {
    size_t size = (1 + (size_t)file->w * 4) * file->h;
    if (file->colour_type != PNG_RGBA || file->depth != 8 || file->interlaced ||
        !file->input->data || size > MAX_INFLATED || !sink_needs_only_alpha(sink))
        return false;
    uint8_t *filtered = system_allocate_bulk(size);
    bool ok = filtered && inflate_exactly(file, filtered, size) && put_rows(file, filtered, sink);
    free(filtered);
    return ok;
}
