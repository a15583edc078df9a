#include "image/png_file.h"

#include "base/byte_order.h"

#include <ctype.h>
#include <libdeflate.h>
#include <string.h>

const uint8_t PNG_SIGNATURE[8] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

/* Chunks that say nothing of which pixels are solid, so that damage to them does no harm. */
static const char HARMLESS[] = "bKGD cHRM cICP cLLI eXIf gAMA hIST iCCP iTXt mDCV oFFs pCAL pHYs "
                               "sBIT sCAL sPLT sRGB sTER tEXt tIME zTXt";
static const char *const DECISIVE[] = {"PLTE", "tRNS", "IDAT", "acTL", "fcTL", "fdAT"};

typedef struct Chunk {
    char type[5];
    size_t at; /* of its data */
    uint32_t size;
    uint8_t start[768]; /* enough for the whole of any chunk that is parsed */
} Chunk;

typedef struct Walk {
    PngFile *file;
    bool seen_transparency, seen_data, data_ended;
    uint32_t sequence;
} Walk;

static bool is(const Chunk *chunk, const char *type) {
    return !strcmp(chunk->type, type);
}

static bool has_alpha_channel(const PngFile *file) {
    return file->colour_type == PNG_GREY_ALPHA || file->colour_type == PNG_RGBA;
}

/* A damaged length can make a harmless chunk swallow one that matters. */
static bool may_hide_a_chunk(const Input *input, const Chunk *chunk, Error *error) {
    uint8_t *data = malloc((size_t)chunk->size + 1);
    bool hides = !data || !input_read(input, chunk->at, data, chunk->size, error);
    for (size_t i = 0; !hides && i < COUNT_OF(DECISIVE); i++)
        for (size_t at = 0; !hides && at + 4 <= chunk->size; at++)
            hides = !memcmp(data + at, DECISIVE[i], 4);
    free(data);
    return hides;
}

static bool verify_checksum(const PngFile *file, const Chunk *chunk, Error *error) {
    uint8_t block[1 << 12];
    uint32_t sum = libdeflate_crc32(0, chunk->type, 4);
    for (size_t done = 0; done < chunk->size; done += sizeof block) {
        size_t size = chunk->size - done < sizeof block ? chunk->size - done : sizeof block;
        if (!input_read(file->input, chunk->at + done, block, size, error))
            return false;
        sum = libdeflate_crc32(sum, block, size);
    }
    if (!input_read(file->input, chunk->at + chunk->size, block, 4, error))
        return false;
    if (sum == big32(block))
        return true;
    bool harmless = strstr(HARMLESS, chunk->type) || (is(chunk, "tRNS") && has_alpha_channel(file));
    return (harmless && !may_hide_a_chunk(file->input, chunk, error)) ||
           FAIL_DAMAGED_PNG(error, "bad checksum on its %s chunk", chunk->type);
}

static bool read_chunk(const PngFile *file, size_t at, Chunk *chunk, Error *error) {
    uint8_t header[8];
    if (!input_read(file->input, at, header, sizeof header, error))
        return false;
    for (int i = 0; i < 4; i++) {
        if (!isalpha(header[4 + i]))
            return FAIL_DAMAGED_PNG(error, "no valid chunk at byte %zu", at);
        chunk->type[i] = (char)header[4 + i];
    }
    chunk->type[4] = '\0';
    chunk->at = at + sizeof header;
    chunk->size = big32(header);
    size_t kept = chunk->size < sizeof chunk->start ? chunk->size : sizeof chunk->start;
    return verify_checksum(file, chunk, error) &&
           input_read(file->input, chunk->at, chunk->start, kept, error);
}

static bool read_header(PngFile *file, const Chunk *chunk, Error *error) {
    /* For each colour type, its bit depths ORed together. */
    static const int DEPTHS[] = {31, 0, 24, 15, 24, 0, 24};
    const uint8_t *data = chunk->start;
    if (!is(chunk, "IHDR") || chunk->size != PNG_IHDR_SIZE)
        return FAIL_DAMAGED_PNG(error, "it does not start with IHDR");
    memcpy(file->header, data, PNG_IHDR_SIZE);
    file->w = big32(data);
    file->h = big32(data + 4);
    file->depth = data[8];
    file->colour_type = data[9];
    file->interlaced = data[12];
    if (file->colour_type > PNG_RGBA || !(DEPTHS[file->colour_type] & file->depth) ||
        (file->depth & (file->depth - 1)) || data[10] || data[11] || data[12] > 1)
        return FAIL_DAMAGED_PNG(error, "an invalid colour type, bit depth or method");
    return image_size_check(file->w, file->h, 1, error);
}

static bool read_palette(const Walk *walk, const Chunk *chunk, Error *error) {
    PngFile *file = walk->file;
    if (file->colour_type != PNG_INDEXED)
        return true;
    if (file->palette_size || !chunk->size || chunk->size % 3 || chunk->size > sizeof chunk->start)
        return FAIL_DAMAGED_PNG(error, "an invalid or repeated PLTE chunk");
    file->palette_size = chunk->size / 3;
    for (size_t i = 0; i < file->palette_size; i++) {
        memcpy(file->palette[i], chunk->start + i * 3, 3);
        file->palette[i][3] = 255;
    }
    return true;
}

static bool read_transparency(Walk *walk, const Chunk *chunk, Error *error) {
    PngFile *file = walk->file;
    if (has_alpha_channel(file))
        return true;
    bool indexed = file->colour_type == PNG_INDEXED;
    if (walk->seen_data || walk->seen_transparency || (indexed && !file->palette_size))
        return FAIL_DAMAGED_PNG(error, "its tRNS chunk is out of place or repeated");
    if (indexed ? chunk->size > file->palette_size
                : chunk->size != (file->colour_type == PNG_GREY ? 2U : 6U))
        return FAIL_DAMAGED_PNG(error, "its tRNS chunk has the wrong length");
    walk->seen_transparency = true;
    for (size_t i = 0; indexed && i < chunk->size; i++)
        file->palette[i][3] = chunk->start[i];
    if (!indexed) {
        memcpy(file->clear_colour, chunk->start, chunk->size);
        file->clear_colour_size = chunk->size;
        /* The format has decoders mask the bits that the depth does not use. */
        for (size_t i = 0; i < chunk->size && file->depth < 16; i++)
            file->clear_colour[i] &= i % 2 ? (1U << file->depth) - 1 : 0;
    }
    return true;
}

static bool read_animation(const Walk *walk, const Chunk *chunk, Error *error) {
    PngFile *file = walk->file;
    if (chunk->size != 8 || file->animation_frames || !big32(chunk->start))
        return FAIL_DAMAGED_PNG(error, "an invalid or repeated acTL chunk");
    file->animation_frames = big32(chunk->start);
    return image_size_check(file->w, file->h, file->animation_frames, error);
}

static bool read_frame_control(Walk *walk, const Chunk *chunk, Error *error) {
    PngFile *file = walk->file;
    const uint8_t *data = chunk->start;
    if (chunk->size != 26 || big32(data) != walk->sequence++ || data[24] > DISPOSE_RESTORE ||
        data[25] > 1)
        return FAIL_DAMAGED_PNG(error, "an fcTL chunk is invalid or out of order");
    SpritehitRect area = {big32(data + 12), big32(data + 16), big32(data + 4), big32(data + 8)};
    if (!area.w || !area.h || area.x + area.w > file->w || area.y + area.h > file->h ||
        (!walk->seen_data && (area.w != file->w || area.h != file->h)))
        return FAIL_DAMAGED_PNG(error, "a frame does not fit the image");
    LIST_ADD(&file->frames, (PngFrame){.patch = {area, data[25], (Disposal)data[24]},
                                       .first_piece = file->pieces.count});
    return true;
}

static void add_piece(PngFile *file, size_t at, uint32_t size) {
    LIST_ADD(&file->pieces, (PngPiece){at, size});
    file->frames.items[file->frames.count - 1].piece_count++;
}

static bool read_image_data(Walk *walk, const Chunk *chunk, Error *error) {
    PngFile *file = walk->file;
    if (walk->data_ended)
        return FAIL_DAMAGED_PNG(error, "its IDAT chunks are not together");
    if (file->colour_type == PNG_INDEXED && !file->palette_size)
        return FAIL_DAMAGED_PNG(error, "it has no palette");
    if (!file->frames.count)
        LIST_ADD(&file->frames, (PngFrame){.patch.area = {0, 0, file->w, file->h},
                                           .hidden = file->animation_frames > 0});
    walk->seen_data = true;
    add_piece(file, chunk->at, chunk->size);
    return true;
}

static bool read_frame_data(Walk *walk, const Chunk *chunk, Error *error) {
    if (chunk->size < 4 || big32(chunk->start) != walk->sequence++ || walk->file->frames.count < 2)
        return FAIL_DAMAGED_PNG(error, "an fdAT chunk is invalid or out of order");
    add_piece(walk->file, chunk->at + 4, chunk->size - 4);
    return true;
}

static bool take_chunk(Walk *walk, const Chunk *chunk, Error *error) {
    if (is(chunk, "IDAT"))
        return read_image_data(walk, chunk, error);
    walk->data_ended = walk->seen_data;
    if (is(chunk, "PLTE"))
        return read_palette(walk, chunk, error);
    if (is(chunk, "tRNS"))
        return read_transparency(walk, chunk, error);
    if (is(chunk, "acTL") && !walk->seen_data)
        return read_animation(walk, chunk, error);
    if (is(chunk, "fcTL") && (walk->file->animation_frames || !walk->seen_data))
        return read_frame_control(walk, chunk, error);
    if (is(chunk, "fdAT") && walk->file->animation_frames)
        return read_frame_data(walk, chunk, error);
    return islower((unsigned char)chunk->type[0]) || is(chunk, "IEND") ||
           FAIL_DAMAGED_PNG(error, "an unexpected %s chunk", chunk->type);
}

static bool check_frames(const PngFile *file, Error *error) {
    if (!file->pieces.count)
        return FAIL_DAMAGED_PNG(error, "it has no image data");
    size_t shown = file->frames.count - file->frames.items[0].hidden;
    size_t declared = file->animation_frames ? file->animation_frames : 1;
    return shown == declared ||
           FAIL_DAMAGED_PNG(error, "it declares %zu frames but holds %zu", declared, shown);
}

bool png_file_read(PngFile *file, const Input *input, Error *error) {
    *file = (PngFile){.input = input};
    uint8_t signature[sizeof PNG_SIGNATURE];
    if (!input_read(input, 0, signature, sizeof signature, error))
        return false;
    if (memcmp(signature, PNG_SIGNATURE, sizeof signature) != 0)
        return FAIL_DAMAGED_PNG(error, "its signature is altered, as by converting line ends");
    Walk walk = {.file = file};
    Chunk chunk;
    if (!read_chunk(file, sizeof signature, &chunk, error) || !read_header(file, &chunk, error))
        return false;
    /* Some writers leave IEND out. A file that lacks more fails on its data. */
    while (!is(&chunk, "IEND") && !(walk.seen_data && chunk.at + chunk.size + 4 == input->size))
        if (!read_chunk(file, chunk.at + chunk.size + 4, &chunk, error) ||
            !take_chunk(&walk, &chunk, error))
            return false;
    return check_frames(file, error);
}

void png_file_free(PngFile *file) {
    free(file->pieces.items);
    free(file->frames.items);
}
