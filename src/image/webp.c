#include "base/byte_order.h"
#include "image/formats.h"

#include <webp/demux.h>

/*
 * libwebp 1.2.4 crashes when it is denied memory for a Huffman table. So where it is linked
 * statically its allocations are sent here, and a failed one ends the run with a message.
 */
void *webp_allocate(uint64_t count, size_t size) __asm__("__wrap_WebPSafeMalloc");

void *webp_allocate(uint64_t count, size_t size) {
    return size && count > PTRDIFF_MAX / size ? NULL : must_allocate((size_t)count * size);
}

/* The decoder takes its canvases at once, so the size is checked through the demuxer first. */
static bool begin(const WebPData *data, Sink *sink, Error *error) {
    if ((size_t)little32(data->bytes + 4) + 8 > data->size)
        return FAIL_CUT_SHORT(error);
    WebPDemuxer *demuxer = WebPDemux(data);
    if (!demuxer)
        return FAIL(error, "damaged WebP: its chunks cannot be read");
    bool ok = sink_begin(sink, WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                         WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT),
                         WebPDemuxGetI(demuxer, WEBP_FF_FRAME_COUNT), error);
    WebPDemuxDelete(demuxer);
    return ok;
}

bool decode_webp(Input *input, Sink *sink, Error *error) {
    WebPData data = {input->data, input->size};
    if (!begin(&data, sink, error))
        return false;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    bool ok = decoder || FAIL(error, "damaged WebP, or out of memory");
    while (ok && WebPAnimDecoderHasMoreFrames(decoder)) {
        uint8_t *rgba;
        int timestamp;
        ok = WebPAnimDecoderGetNext(decoder, &rgba, &timestamp)
                 ? sink_put_frame(sink, rgba, error)
                 : FAIL(error, "damaged WebP: frame %zu cannot be decoded",
                        sink->image->frames.count);
    }
    WebPAnimDecoderDelete(decoder);
    return ok;
}
