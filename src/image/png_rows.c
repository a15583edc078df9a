/* One frame through libpng, which is fed a PNG stream made of that frame alone. */
#include "image/png_file.h"

#include "base/byte_order.h"

#include <png.h>
#include <string.h>

typedef struct Decoder {
    const PngFile *file;
    const PngFrame *frame;
    Error *error;
    png_structp png;
    png_infop info;
    uint8_t *row, *rgba;
    /* The stream: `glue` until it is used up, then `data`, then both for the next piece. */
    uint8_t glue[80];
    size_t glue_used, glue_size, next_piece;
    PngPiece data;
} Decoder;

static void add_glue(Decoder *decoder, const void *bytes, size_t size) {
    memcpy(decoder->glue + decoder->glue_size, bytes, size);
    decoder->glue_size += size;
}

/* Closes the chunk before with a blank checksum, as the real one is verified, and opens one. */
static void add_chunk_start(Decoder *decoder, const char *type, uint32_t size) {
    uint8_t start[8] = {0};
    store_big32(start + 4, size);
    add_glue(decoder, start, sizeof start);
    add_glue(decoder, type, 4);
}

static void start_stream(Decoder *decoder) {
    const PngFile *file = decoder->file;
    uint8_t header[8 + PNG_IHDR_SIZE] = {0, 0, 0, PNG_IHDR_SIZE, 'I', 'H', 'D', 'R'};
    memcpy(header + 8, file->header, PNG_IHDR_SIZE);
    store_big32(header + 8, (uint32_t)decoder->frame->patch.area.w);
    store_big32(header + 12, (uint32_t)decoder->frame->patch.area.h);
    /* Indices are read as grey and looked up here, since libpng lets a bad one pass as solid. */
    if (file->colour_type == PNG_INDEXED)
        header[17] = PNG_GREY;
    add_glue(decoder, PNG_SIGNATURE, sizeof PNG_SIGNATURE);
    add_glue(decoder, header, sizeof header);
    if (file->clear_colour_size) {
        add_chunk_start(decoder, "tRNS", file->clear_colour_size);
        add_glue(decoder, file->clear_colour, file->clear_colour_size);
    }
}

static void queue_next_piece(Decoder *decoder) {
    decoder->glue_used = decoder->glue_size = 0;
    if (decoder->next_piece == decoder->frame->piece_count) {
        add_chunk_start(decoder, "IEND", 0);
        return;
    }
    decoder->data =
        decoder->file->pieces.items[decoder->frame->first_piece + decoder->next_piece++];
    add_chunk_start(decoder, "IDAT", decoder->data.size);
}

static void feed(png_structp png, png_bytep buffer, size_t wanted) {
    Decoder *decoder = png_get_io_ptr(png);
    while (wanted) {
        size_t size = 0;
        if (decoder->glue_used < decoder->glue_size) {
            buffer[size++] = decoder->glue[decoder->glue_used++];
        } else if (decoder->data.size) {
            size = wanted < decoder->data.size ? wanted : decoder->data.size;
            if (!input_read(decoder->file->input, decoder->data.at, buffer, size, decoder->error))
                png_longjmp(png, 1);
            decoder->data.at += size;
            decoder->data.size -= (uint32_t)size;
        } else {
            queue_next_piece(decoder);
        }
        buffer += size;
        wanted -= size;
    }
}

static void on_error(png_structp png, png_const_charp message) {
    if (strstr(message, "emory"))
        error_set(png_get_error_ptr(png), "out of memory");
    else
        error_set(png_get_error_ptr(png), "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

/* The stream holds only what decides the mask, so all that can be excused is spare data. */
static void on_warning(png_structp png, png_const_charp message) {
    if (!strstr(message, "Extra compressed data") && !strstr(message, "Too much image data"))
        on_error(png, message);
}

static const uint8_t *row_as_rgba(const Decoder *decoder, size_t count) {
    const PngFile *file = decoder->file;
    if (file->colour_type == PNG_INDEXED) {
        for (size_t i = 0; i < count; i++) {
            if (decoder->row[i] >= file->palette_size)
                png_error(decoder->png, "a pixel lies past the end of the palette");
            memcpy(decoder->rgba + i * 4, file->palette[decoder->row[i]], 4);
        }
    } else if (file->depth == 16) {
        /* Alpha is rounded up, so that it exceeds a threshold just when it did 257 times that. */
        for (size_t i = 0; i < count * 4; i++)
            decoder->rgba[i] =
                (uint8_t)((big16(decoder->row + i * 2) + (i % 4 == 3 ? 256 : 128)) / 257);
    } else {
        return decoder->row;
    }
    return decoder->rgba;
}

static void read_rows(const Decoder *decoder, PutPixels *put, void *target) {
    uint32_t w = (uint32_t)decoder->frame->patch.area.w;
    int h = (int)decoder->frame->patch.area.h;
    bool interlaced = decoder->file->interlaced;
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
        PixelRun run = {.step = 1, .count = (int)w};
        if (interlaced)
            run = (PixelRun){NULL, PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                             PNG_PASS_COL_OFFSET(pass), (int)PNG_PASS_COLS(w, pass)};
        for (; run.count && run.y < h; run.y += interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1) {
            png_read_row(decoder->png, decoder->row, NULL);
            run.rgba = row_as_rgba(decoder, (size_t)run.count);
            if (put)
                put(target, &run);
        }
    }
}

static bool read_stream(Decoder *decoder, PutPixels *put, void *target) {
    png_structp png = decoder->png;
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_error_fn(png, decoder->error, on_error, on_warning);
    png_set_read_fn(png, decoder, feed);
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    /* Some encoders declare too small a window; the fast path does not mind either. */
    png_set_option(png, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);
    png_read_info(png, decoder->info);
    if (decoder->file->colour_type == PNG_INDEXED) {
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    }
    png_read_update_info(png, decoder->info);
    read_rows(decoder, put, target);
    png_read_end(png, NULL);
    return true;
}

static void stay_silent(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

bool png_frame_decode(const PngFile *file, const PngFrame *frame, PutPixels *put, void *target,
                      Error *error) {
    Decoder decoder = {.file = file, .frame = frame, .error = error};
    start_stream(&decoder);
    decoder.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, stay_silent);
    decoder.info = png_create_info_struct(decoder.png);
    decoder.row = malloc((size_t)frame->patch.area.w * 8);
    decoder.rgba = malloc((size_t)frame->patch.area.w * 4);
    bool ok = decoder.info && decoder.row && decoder.rgba ? read_stream(&decoder, put, target)
                                                          : FAIL_NO_MEMORY(error);
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
    free(decoder.row);
    free(decoder.rgba);
    return ok;
}
