#include "report/html/shelf.h"

#include "base/base64.h"

#include <libdeflate.h>

enum { PACK_SIZE = 1 << 20, DEFLATE_LEVEL = 8 };

uint32_t shelf_find(const Shelf *shelf, const void *key, size_t size) {
    return (uint32_t)(uintptr_t)table_get(&shelf->numbers, key, size);
}

static void write_pack(Shelf *shelf) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!compressor)
        out_of_memory();
    Bytes deflated = {0};
    LIST_RESERVE(&deflated, libdeflate_zlib_compress_bound(compressor, shelf->pack.count));
    deflated.count = libdeflate_zlib_compress(compressor, shelf->pack.items, shelf->pack.count,
                                              deflated.items, deflated.capacity);
    libdeflate_free_compressor(compressor);
    put_format(shelf->out,
               "<script type=\"application/octet-stream\" class=\"%s\" data-first=\"%u\">",
               shelf->name, shelf->packed + 1);
    put_base64(shelf->out, &deflated);
    put_text(shelf->out, "</script>\n");
    shelf->written += deflated.count;
    shelf->packed = shelf->count;
    shelf->pack.count = 0;
    free(deflated.items);
}

uint32_t shelf_end_item(Shelf *shelf, const void *key, size_t size) {
    *table_slot(&shelf->numbers, key, size) = (void *)(uintptr_t)++shelf->count;
    if (shelf->pack.count >= PACK_SIZE)
        write_pack(shelf);
    return shelf->count;
}

void shelf_close(Shelf *shelf) {
    if (shelf->pack.count)
        write_pack(shelf);
    free(shelf->pack.items);
    table_free(&shelf->numbers, NULL);
}
