#include "image/image.h"

#include "core/inner.h"
#include "image/formats.h"

#include <string.h>

#ifndef HAVE_GIF
#define decode_gif NULL
#endif
#ifndef HAVE_WEBP
#define decode_webp NULL
#endif

typedef struct Format {
    const char *name;
    const char *signature;                               /* in which ? stands for any byte */
    bool (*plausible)(const uint8_t *head, size_t size); /* where that is not enough */
    bool (*decode)(Input *input, Sink *sink, Error *error);
    const char *advice;  /* for one that is not read, where exporting a PNG is not the way */
    const char *library; /* of a format that a build may leave out */
    bool streams;        /* it reads a large file piece by piece */
} Format;

/* A text atlas starts with its page's name, which may well hold the letters of a signature. */
static bool is_binary(const uint8_t *head, size_t size) {
    bool is_text = size == INPUT_HEAD_SIZE || memchr(head, '\n', size);
    for (size_t i = 0; is_text && i < size; i++)
        is_text = head[i] != 0xff && (head[i] >= ' ' || (head[i] >= '\t' && head[i] <= '\r'));
    return !is_text;
}

static const Format FORMATS[] = {
    {.name = "PNG", .signature = "\x89PNG", .decode = decode_png, .streams = true},
    {.name = "GIF",
     .signature = "GIF8?a",
     .plausible = is_binary,
     .decode = decode_gif,
     .library = "giflib"},
    {.name = "WebP", .signature = "RIFF????WEBP", .decode = decode_webp, .library = "libwebp"},
    {.name = "BMP", .signature = "BM", .plausible = is_binary, .decode = decode_bmp},
    {.name = "JPEG", .signature = "\xff\xd8\xff", .decode = decode_jpeg},
    {.name = "QOI", .signature = "qoif", .plausible = is_binary, .decode = decode_qoi},
    /* Known only so that the message can name them. */
    {.name = "AVIF or HEIF", .signature = "????ftyp", .plausible = is_binary},
    {.name = "Binary plist", .signature = "bplist0", .advice = "export the atlas as XML or JSON"},
    {.name = "Unity .meta",
     .signature = "fileFormatVersion:",
     .advice = "name the image itself, with grid= or crop="},
    {.name = "DDS", .signature = "DDS ", .plausible = is_binary},
    {.name = "KTX", .signature = "\xabKTX"},
    {.name = "Photoshop (PSD)", .signature = "8BPS", .plausible = is_binary},
    {.name = "ZIP, Krita and OpenRaster", .signature = "PK\3\4"},
    {.name = "TIFF", .signature = "II*", .plausible = is_binary},
    {.name = "TIFF", .signature = "MM?*", .plausible = is_binary},
    {.name = "XCF", .signature = "gimp xcf", .plausible = is_binary},
    {.name = "TGA", .signature = "", .plausible = tga_header_is_plausible, .decode = decode_tga},
};

static bool has_signature(const char *signature, const uint8_t *head, size_t size) {
    for (size_t i = 0; signature[i]; i++)
        if (i == size || (signature[i] != '?' && (uint8_t)signature[i] != head[i]))
            return false;
    return true;
}

static const Format *find_format(const uint8_t *head, size_t size) {
    for (const Format *format = FORMATS; format < FORMATS + COUNT_OF(FORMATS); format++)
        if (has_signature(format->signature, head, size) &&
            (!format->plausible || format->plausible(head, size)))
            return format;
    return NULL;
}

bool image_recognised(const uint8_t *head, size_t size) {
    return find_format(head, size);
}

const char *image_format_name(size_t index) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].decode && !index--)
            return FORMATS[i].name;
    return NULL;
}

static bool refuse(const Format *format, Error *error) {
    if (format && format->library)
        return FAIL(error, "this build reads no %s, as it was made without %s", format->name,
                    format->library);
    if (format)
        return FAIL(error, "%s files are not read; %s", format->name,
                    format->advice ? format->advice : "export a PNG");
    error_set(error, "not an image in a known format");
    for (size_t i = 0; image_format_name(i); i++)
        error_append(error, "%s%s", i ? ", " : "; use one of ", image_format_name(i));
    error_append(error, ", Aseprite, or an atlas");
    return false;
}

static bool decode_any(Input *input, Sink *sink, Error *error) {
    uint8_t head[INPUT_HEAD_SIZE];
    size_t size;
    if (!input_head(input, head, &size, error))
        return false;
    const Format *format = find_format(head, size);
    if (!format || !format->decode)
        return refuse(format, error);
    return (format->streams ? input_load_if_small(input, error)
                            : input_load(input, IMAGE_FILE_LIMIT_MIB, error)) &&
           format->decode(input, sink, error);
}

bool image_decode(Input *input, Solidity solidity, Extras extras, Image *image, Error *error) {
    *image = (Image){0};
    Sink sink = {.solidity = solidity, .extras = extras, .image = image};
    bool ok = decode_any(input, &sink, error);
    sink_free(&sink);
    if (!ok)
        image_free(image);
    return ok;
}

bool image_measure(Input *input, Image *image, Error *error) {
    *image = (Image){0};
    decode_any(input, &(Sink){.solidity.as_stored = true, .image = image, .only_measures = true},
               error);
    return image->w;
}

void sheet_free(Sheet *sheet) {
    spritehit_mask_free(sheet->mask);
    spritehit_mask_free(sheet->firm);
    spritehit_mask_free(sheet->distinct);
    free(sheet->rgba);
}

size_t sheet_bytes(const Sheet *sheet) {
    return sizeof *sheet + sh_mask_bytes(sheet->mask) +
           (sheet->firm ? sh_mask_bytes(sheet->firm) : 0) +
           (sheet->distinct ? sh_mask_bytes(sheet->distinct) : 0) +
           (sheet->rgba ? (size_t)sheet->w * (size_t)sheet->h * 4 : 0);
}

void image_free(Image *image) {
    for (size_t i = 0; i < image->frames.count; i++)
        sheet_free(&image->frames.items[i]);
    free(image->frames.items);
    *image = (Image){0};
}
