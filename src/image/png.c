#include "image/formats.h"
#include "image/png_file.h"

static bool decode_still(const PngFile *file, Sink *sink, Error *error) {
    return sink_begin(sink, file->w, file->h, 1, error) &&
           (png_try_fast_decode(file, sink) ||
            png_frame_decode(file, file->frames.items, sink_put, sink, error)) &&
           sink_end_frame(sink, error);
}

static bool compose_frame(const PngFile *file, const PngFrame *frame, Compositor *compositor,
                          Error *error) {
    if (frame->hidden)
        return png_frame_decode(file, frame, NULL, NULL, error);
    compositor_begin_frame(compositor, frame->patch);
    return png_frame_decode(file, frame, compositor_put, compositor, error) &&
           compositor_end_frame(compositor, error);
}

static bool decode_animation(const PngFile *file, Sink *sink, Error *error) {
    Compositor compositor = {0};
    bool ok = sink_begin(sink, file->w, file->h, file->animation_frames, error) &&
              compositor_init(&compositor, sink, error);
    for (size_t i = 0; ok && i < file->frames.count; i++)
        ok = compose_frame(file, &file->frames.items[i], &compositor, error);
    compositor_free(&compositor);
    return ok;
}

bool decode_png(Input *input, Sink *sink, Error *error) {
    PngFile file;
    bool ok = png_file_read(&file, input, error) &&
              (file.animation_frames ? decode_animation : decode_still)(&file, sink, error);
    png_file_free(&file);
    return ok;
}
