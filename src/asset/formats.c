/* Tells the format of an asset from its content, and reads it. */
#include "asset/format.h"

#include <string.h>

static bool is_anything(const AssetInput *file) {
    (void)file;
    return true;
}

static bool read_image(Asset *asset, AssetInput *file, Error *error) {
    Image image;
    if (!image_decode(file->input, file->request->solidity, file->request->extras, &image, error))
        return false;
    for (size_t i = 0; i < image.frames.count; i++)
        LIST_ADD(&asset->frames,
                 (AssetFrame){.sheet = i, .cut = sh_cut_plain(0, 0, image.w, image.h)});
    asset->in_playing_order = true;
    asset_add_sheets(asset, &image);
    return true;
}

static const AssetFormat IMAGE_FORMAT = {is_anything, read_image};

/* The first that recognises a file reads it. */
static const AssetFormat *const FORMATS[] = {&JSON_ATLAS_FORMAT, &XML_ATLAS_FORMAT,
                                             &GDX_ATLAS_FORMAT, &IMAGE_FORMAT};

/* UTF-16 counts, so that it is refused by name. */
static bool is_text(const uint8_t *head, size_t size) {
    return !image_recognised(head, size) &&
           (!memchr(head, '\0', size) || head[0] == '{' || head[0] == '<' || head[0] >= 0xfe);
}

static bool read_input(Asset *asset, Input *input, const AssetRequest *request, Error *error) {
    AssetInput file = {.request = request, .input = input};
    Document *document = &file.document;
    if (!input_load_if_small(input, error) ||
        !input_head(input, file.head, &file.head_size, error) ||
        (is_text(file.head, file.head_size) && !document_load(document, input, error)))
        return false;
    /* Readers write in the text, and a stream may be asked for again. */
    if (request->stream && document->text)
        document->text = arena_text(&asset->arena, document->text, document->size);
    const AssetFormat *const *format = FORMATS;
    while (!(*format)->recognises(&file))
        format++;
    return (*format)->read(asset, &file, error);
}

static bool read_file(Asset *asset, const AssetRequest *request, Error *error) {
    Input input;
    if (!input_open(&input, request->files, request->path, INPUT_FILES_ONLY, error)) {
        asset_look_for(asset, request->path);
        return false;
    }
    LIST_ADD(&asset->files, (AssetFile){request->path, input.stamp});
    bool ok = read_input(asset, &input, request, error);
    input_close(&input);
    return ok;
}

bool asset_load(Asset *asset, const AssetRequest *request, Error *error) {
    *asset = (Asset){0};
    return (request->stream ? read_input(asset, request->stream, request, error)
                            : read_file(asset, request, error)) ||
           FAIL_AT(error, request->path, error->line);
}
