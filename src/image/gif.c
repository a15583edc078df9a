/* Two passes: the first counts the frames, so that the limits hold before any is decoded. */
#include "core/inner.h"
#include "image/compositor.h"
#include "image/formats.h"

#include <gif_lib.h>
#include <string.h>

typedef struct Gif {
    const Input *input;
    size_t at;
    bool ran_out;
    GifFileType *file;
    GraphicsControlBlock control; /* of the next frame */
    int64_t w, h, frames;
    Compositor compositor;
} Gif;

typedef bool TakeFrame(Gif *gif, Error *error);

static int feed(GifFileType *file, GifByteType *buffer, int wanted) {
    Gif *gif = file->UserData;
    if ((size_t)wanted > gif->input->size - gif->at) {
        gif->ran_out = true;
        return 0;
    }
    memcpy(buffer, gif->input->data + gif->at, (size_t)wanted);
    gif->at += (size_t)wanted;
    return wanted;
}

static bool fail_with_code(const Gif *gif, int code, Error *error) {
    if (gif->ran_out)
        return FAIL_CUT_SHORT(error);
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
        return FAIL_NO_MEMORY(error);
    const char *cause = GifErrorString(code);
    return FAIL(error, "damaged GIF: %s", cause ? cause : "an invalid block");
}

static bool passes(const Gif *gif, int outcome, Error *error) {
    return outcome == GIF_OK || fail_with_code(gif, gif->file->Error, error);
}

static bool read_extension(Gif *gif, Error *error) {
    int code;
    GifByteType *block;
    int outcome = DGifGetExtension(gif->file, &code, &block);
    if (outcome == GIF_OK && block && code == GRAPHICS_EXT_FUNC_CODE)
        outcome = DGifExtensionToGCB(block[0], block + 1, &gif->control);
    while (outcome == GIF_OK && block)
        outcome = DGifGetExtensionNext(gif->file, &block);
    return passes(gif, outcome, error);
}

static SpritehitRect patch_area(const Gif *gif) {
    const GifImageDesc *image = &gif->file->Image;
    return (SpritehitRect){image->Left, image->Top, image->Width, image->Height};
}

static bool skip_pixels(const Gif *gif, Error *error) {
    int code_size;
    GifByteType *block;
    int outcome = DGifGetCode(gif->file, &code_size, &block);
    while (outcome == GIF_OK && block)
        outcome = DGifGetCodeNext(gif->file, &block);
    return passes(gif, outcome, error);
}

static bool count_frame(Gif *gif, Error *error) {
    SpritehitRect area = patch_area(gif);
    /* A browser widens the canvas for the first frame, and clips the others. */
    if (!gif->frames++) {
        gif->w = sh_max(gif->file->SWidth, area.x + area.w);
        gif->h = sh_max(gif->file->SHeight, area.y + area.h);
    }
    return image_size_check(gif->w, gif->h, gif->frames, error) &&
           (!sh_rect_area(area) || image_size_check(area.w, area.h, 1, error)) &&
           skip_pixels(gif, error);
}

static bool read_row(Gif *gif, int y, uint8_t *indices, uint8_t *rgba, Error *error) {
    const GifFileType *file = gif->file;
    const ColorMapObject *palette = file->Image.ColorMap ? file->Image.ColorMap : file->SColorMap;
    if (!passes(gif, DGifGetLine(gif->file, indices, file->Image.Width), error))
        return false;
    for (ptrdiff_t x = 0; x < file->Image.Width; x++) {
        if (indices[x] == gif->control.TransparentColor) {
            memset(rgba + x * 4, 0, 4);
        } else if (palette && indices[x] < palette->ColorCount) {
            GifColorType colour = palette->Colors[indices[x]];
            memcpy(rgba + x * 4, (uint8_t[]){colour.Red, colour.Green, colour.Blue, 255}, 4);
        } else {
            return FAIL(error, "damaged GIF: a pixel lies past the end of the palette");
        }
    }
    compositor_put(&gif->compositor, &(PixelRun){rgba, 0, y, 1, file->Image.Width});
    return true;
}

static bool read_rows(Gif *gif, Error *error) {
    static const int FIRST_ROWS[] = {0, 4, 2, 1};
    static const int ROW_STEPS[] = {8, 8, 4, 2};
    const GifImageDesc *image = &gif->file->Image;
    uint8_t *buffer = malloc((size_t)image->Width * 5);
    bool ok = buffer || FAIL_NO_MEMORY(error);
    for (int pass = 0; pass < (image->Interlace ? 4 : 1); pass++)
        for (int y = FIRST_ROWS[pass]; ok && y < image->Height;
             y += image->Interlace ? ROW_STEPS[pass] : 1)
            ok = read_row(gif, y, buffer, buffer + image->Width, error);
    free(buffer);
    return ok;
}

static bool compose_frame(Gif *gif, Error *error) {
    /* Browsers take the undefined mode 4 for "restore", as some encoders write that. */
    int mode = gif->control.DisposalMode;
    Disposal disposal = mode == DISPOSE_PREVIOUS || mode == 4 ? DISPOSE_RESTORE
                        : mode == DISPOSE_BACKGROUND          ? DISPOSE_CLEAR
                                                              : DISPOSE_KEEP;
    compositor_begin_frame(&gif->compositor, (Patch){patch_area(gif), true, disposal});
    return (sh_rect_area(patch_area(gif)) ? read_rows(gif, error) : skip_pixels(gif, error)) &&
           compositor_end_frame(&gif->compositor, error);
}

static bool read_records(Gif *gif, TakeFrame *take_frame, Error *error) {
    const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};
    gif->control = no_control;
    for (;;) {
        GifRecordType record;
        if (!passes(gif, DGifGetRecordType(gif->file, &record), error))
            return false;
        if (record == TERMINATE_RECORD_TYPE)
            return true;
        if (record == EXTENSION_RECORD_TYPE) {
            if (!read_extension(gif, error))
                return false;
        } else if (passes(gif, DGifGetImageDesc(gif->file), error) && take_frame(gif, error)) {
            gif->control = no_control;
        } else {
            return false;
        }
    }
}

static bool read_file(Gif *gif, TakeFrame *take_frame, Error *error) {
    int code = 0;
    gif->at = 0;
    gif->file = DGifOpen(gif, feed, &code);
    if (!gif->file)
        return fail_with_code(gif, code, error);
    bool ok = read_records(gif, take_frame, error);
    DGifCloseFile(gif->file, &code);
    return ok;
}

bool decode_gif(Input *input, Sink *sink, Error *error) {
    Gif gif = {.input = input};
    bool ok =
        read_file(&gif, count_frame, error) && sink_begin(sink, gif.w, gif.h, gif.frames, error) &&
        compositor_init(&gif.compositor, sink, error) && read_file(&gif, compose_frame, error);
    compositor_free(&gif.compositor);
    return ok;
}
