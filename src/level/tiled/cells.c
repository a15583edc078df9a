#include "level/tiled/cells.h"

#include "base/base64.h"
#include "base/byte_order.h"
#include "base/number.h"
#include "model/scene.h"

#include <libdeflate.h>
#include <math.h>
#include <string.h>
#ifdef HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

/* The ids of a layer or a chunk, as base64 data holds them: four bytes each, the lowest first. */
typedef struct Grid {
    uint8_t *bytes;
    size_t size, used;
} Grid;

static bool fail_length(const Grid *grid, bool too_long, Error *error) {
    return FAIL(error, "its data is too %s for its %zu cells", too_long ? "long" : "short",
                grid->size / 4);
}

static bool add_gid(Grid *grid, double value, Error *error) {
    int64_t gid;
    if (grid->used == grid->size)
        return fail_length(grid, true, error);
    if (!number_to_whole(value, 0, UINT32_MAX, &gid, error))
        return FAIL_WITHIN(error, "a tile id");
    store_little32(grid->bytes + grid->used, (uint32_t)gid);
    grid->used += 4;
    return true;
}

static const char *skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t')
        text++;
    return text;
}

static bool read_csv(Grid *grid, const char *text, Error *error) {
    for (text = skip_blanks(text); *text; text = skip_blanks(text + (*text == ','))) {
        double value;
        const char *end = number_scan(text, &value);
        if (!end)
            return FAIL(error, "its data holds '%.12s' where a tile id should be", text);
        if (!add_gid(grid, value, error))
            return false;
        text = skip_blanks(end);
    }
    return true;
}

static bool read_numbers(Grid *grid, const NumberList *ids, Error *error) {
    for (size_t i = 0; i < ids->count; i++) {
        if (isnan(ids->items[i]))
            return FAIL(error, "data[%zu] is not a number, as a tile id should be", i);
        if (!add_gid(grid, ids->items[i], error))
            return false;
    }
    return true;
}

static bool read_elements(Grid *grid, const Element *data, Error *error) {
    FOR_EACH_CHILD(tile, data) {
        double value = 0;
        if (element_is(tile, "tile") &&
            !(element_number(tile, "gid", &value, error) && add_gid(grid, value, error)))
            return false;
    }
    return true;
}

/* Tiled takes either header under either name. */
static bool inflate_deflate(Grid *grid, const Bytes *packed, Error *error) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        return FAIL_NO_MEMORY(error);
    bool gzip = packed->count && packed->items[0] == 0x1f;
    enum libdeflate_result result =
        (gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
            inflater, packed->items, packed->count, grid->bytes, grid->size, &grid->used);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        return fail_length(grid, true, error);
    return result == LIBDEFLATE_SUCCESS || FAIL(error, "its compressed data is damaged");
}

static bool inflate_zstd(Grid *grid, const Bytes *packed, Error *error) {
#ifdef HAVE_ZSTD
    grid->used = ZSTD_decompress(grid->bytes, grid->size, packed->items, packed->count);
    if (ZSTD_getErrorCode(grid->used) == ZSTD_error_dstSize_tooSmall)
        return fail_length(grid, true, error);
    return !ZSTD_isError(grid->used) ||
           FAIL(error, "its zstd data cannot be read: %s", ZSTD_getErrorName(grid->used));
#else
    (void)grid;
    (void)packed;
    return FAIL(error, "this build reads no zstd data, as it was made without libzstd");
#endif
}

static bool unpack(Grid *grid, const Bytes *packed, const char *compression, Error *error) {
    if (!strcmp(compression, "zlib") || !strcmp(compression, "gzip"))
        return inflate_deflate(grid, packed, error);
    if (!strcmp(compression, "zstd"))
        return inflate_zstd(grid, packed, error);
    if (*compression)
        return FAIL(error, "unknown compression '%.80s'; valid: zlib, gzip, zstd", compression);
    if (packed->count > grid->size)
        return fail_length(grid, true, error);
    memcpy(grid->bytes, packed->items, grid->used = packed->count);
    return true;
}

/* `holder` is the data element, or one of its chunks. */
static bool decode(Grid *grid, const Element *data, const Element *holder, Error *error) {
    if (holder->numbers)
        return read_numbers(grid, holder->numbers, error);
    const char *encoding = element_text(data, "encoding", "");
    if (!*encoding)
        return read_elements(grid, holder, error);
    if (!strcmp(encoding, "csv"))
        return read_csv(grid, holder->text, error);
    if (strcmp(encoding, "base64") != 0)
        return FAIL(error, "unknown encoding '%.80s'; valid: csv, base64", encoding);
    Bytes packed = {0};
    bool ok =
        (base64_decode(holder->text, &packed) || FAIL(error, "its data is not valid base64")) &&
        unpack(grid, &packed, element_text(data, "compression", ""), error);
    free(packed.items);
    return ok;
}

static bool keep_filled(const Grid *grid, SpritehitRect area, CellBudget *budget, Cells *cells,
                        Error *error) {
    size_t filled = 0;
    for (size_t at = 0; at < grid->size; at += 4)
        filled += (little32(grid->bytes + at) & GID_NUMBER) != 0;
    if ((budget->filled -= (int64_t)filled) < 0)
        return FAIL_TOO_MANY_SPRITES(error);
    LIST_RESERVE(cells, filled);
    const uint8_t *id = grid->bytes;
    for (int64_t row = area.y; area.w && row < area.y + area.h; row++)
        for (int64_t column = area.x; column < area.x + area.w; column++, id += 4)
            if (little32(id) & GID_NUMBER)
                cells->items[cells->count++] = (Cell){(int32_t)column, (int32_t)row, little32(id)};
    return true;
}

/* `frame` has the position and the size: the layer, or the chunk again. */
static bool read_grid(const Element *frame, const Element *data, const Element *holder,
                      CellBudget *budget, Cells *cells, Error *error) {
    const int64_t far = INT32_MAX / 2;
    SpritehitRect area = {0};
    if (!element_whole(frame, "x", -far, far, &area.x, error) ||
        !element_whole(frame, "y", -far, far, &area.y, error) ||
        !element_whole(frame, "width", 0, far, &area.w, error) ||
        !element_whole(frame, "height", 0, far, &area.h, error))
        return false;
    if (area.w * area.h > MAX_SPRITES)
        return FAIL_TOO_MANY_SPRITES(error);
    if ((budget->all -= area.w * area.h) < 0)
        return FAIL(error, "the map is past the limit of 2^28 cells, empty ones included");
    Grid grid = {.size = (size_t)(area.w * area.h) * 4};
    grid.bytes = must_allocate_zeros(grid.size, 1);
    bool ok = decode(&grid, data, holder, error) &&
              (grid.used == grid.size || fail_length(&grid, false, error)) &&
              keep_filled(&grid, area, budget, cells, error);
    free(grid.bytes);
    return ok;
}

static int by_row_then_column(const void *first, const void *second) {
    const Cell *a = first;
    const Cell *b = second;
    return a->row != b->row ? ORDER(a->row, b->row) : ORDER(a->column, b->column);
}

bool cells_read(const Element *layer, bool infinite, CellBudget *budget, Cells *cells,
                Error *error) {
    const Element *data = element_child(layer, "data");
    if (!data)
        return FAIL(error, "it has no data");
    bool is_empty = !data->first_child && !data->numbers && !*skip_blanks(data->text);
    bool chunked = element_child(data, "chunk") || (infinite && is_empty);
    if (!chunked)
        return read_grid(layer, data, data, budget, cells, error);
    FOR_EACH_CHILD(chunk, data) {
        if (element_is(chunk, "chunk") && !read_grid(chunk, data, chunk, budget, cells, error))
            return false;
    }
    LIST_SORT(cells, by_row_then_column);
    for (size_t i = 1; i < cells->count; i++)
        if (!by_row_then_column(&cells->items[i - 1], &cells->items[i]))
            return FAIL(error, "two chunks fill the cell %d,%d", cells->items[i].column,
                        cells->items[i].row);
    return true;
}
