/* Every image format, and so the composition of frames. */
#include "base/byte_order.h"
#include "fuzz/fuzz.h"
#include "support/images.h"

#include <libdeflate.h>
#include <string.h>

static void mend_png_checksums(uint8_t *bytes, size_t size) {
    for (size_t at = 8, length; at + 12 <= size && (length = big32(bytes + at)) <= size - at - 12;
         at += length + 12)
        store_big32(bytes + at + 8 + length, libdeflate_crc32(0, bytes + at + 4, length + 4));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes copy = {0};
    bytes_append(&copy, data, size);
    if (!strncmp(copy.items, "\x89PNG", 4))
        mend_png_checksums((uint8_t *)copy.items, size);
    Image image;
    decode_bytes((uint8_t *)copy.items, size, (Extras){.firm = true, .colours = size % 2}, &image);
    image_free(&image);
    free(copy.items);
    return 0;
}
