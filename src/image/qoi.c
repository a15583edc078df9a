/* The reference decoder takes a file that is cut short for a whole one, so this is our own. */
#include "base/byte_order.h"
#include "image/formats.h"

#include <string.h>

enum { HEADER_SIZE = 14, END_SIZE = 8, LONGEST_RUN = 62 };
enum { CODE_RGB = 0xfe, CODE_RGBA = 0xff };
enum { KIND_SLOT, KIND_SMALL_STEP, KIND_LARGE_STEP, KIND_RUN };

typedef struct Qoi {
    const uint8_t *at;
    uint8_t pixel[4], slots[64][4];
    int repeats;
} Qoi;

/* It reads at most five bytes, for which the end mark leaves room. */
static void take_code(Qoi *qoi) {
    uint8_t *pixel = qoi->pixel;
    int code = *qoi->at++;
    if (code >= CODE_RGB) {
        size_t size = code == CODE_RGBA ? 4 : 3;
        memcpy(pixel, qoi->at, size);
        qoi->at += size;
    } else if (code >> 6 == KIND_SLOT) {
        memcpy(pixel, qoi->slots[code], 4);
    } else if (code >> 6 == KIND_SMALL_STEP) {
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)(pixel[i] + (code >> (4 - 2 * i) & 3) - 2);
    } else if (code >> 6 == KIND_LARGE_STEP) {
        int others = *qoi->at++;
        const int beyond_green[3] = {(others >> 4) - 8, 0, (others & 15) - 8};
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)(pixel[i] + (code & 63) - 32 + beyond_green[i]);
    } else {
        qoi->repeats = code & 63;
    }
    memcpy(qoi->slots[(3 * pixel[0] + 5 * pixel[1] + 7 * pixel[2] + 11 * pixel[3]) % 64], pixel, 4);
}

bool decode_qoi(Input *input, Sink *sink, Error *error) {
    const uint8_t *data = input->data;
    if (input->size < HEADER_SIZE + END_SIZE)
        return FAIL_CUT_SHORT(error);
    int64_t w = big32(data + 4);
    int64_t h = big32(data + 8);
    if (data[12] != 3 && data[12] != 4)
        return FAIL(error, "damaged QOI: it declares %d channels", data[12]);
    if (!image_size_check(w, h, 1, error))
        return false;
    if (w * h / LONGEST_RUN > (int64_t)input->size)
        return FAIL_CUT_SHORT(error);
    if (!sink_begin(sink, w, h, 1, error))
        return false;
    const uint8_t *end = data + input->size - END_SIZE;
    Qoi qoi = {data + HEADER_SIZE, .pixel = {0, 0, 0, 255}};
    uint8_t *row = must_allocate((size_t)w * 4);
    for (int y = 0; y < h && qoi.at <= end; y++) {
        for (uint8_t *out = row; out < row + w * 4 && qoi.at <= end; out += 4) {
            if (qoi.repeats)
                qoi.repeats--;
            else
                take_code(&qoi);
            memcpy(out, qoi.pixel, 4);
            out[3] |= data[12] == 3 ? 255 : 0;
        }
        if (qoi.at <= end)
            sink_put(sink, &(PixelRun){row, 0, y, 1, (int)w});
    }
    free(row);
    if (qoi.at > end)
        return FAIL_CUT_SHORT(error);
    if (memcmp(qoi.at, "\0\0\0\0\0\0\0\1", END_SIZE) != 0)
        return FAIL(error, "damaged QOI: no end mark follows its pixels");
    return sink_end_frame(sink, error);
}
