/* Tells the format of an asset from its content, and reads it. */
#include "asset/format.h"
#include "base/path.h"

#include <string.h>

static bool is_anything(const AssetInput *file) {
    (void)file;
    return true;
}

static bool read_image(Asset *asset, AssetInput *file, Error *error) {
    Image image;
    if (!memo_decode(file->request->memo, file->input, file->request->solidity,
                     file->request->extras, &image, error))
        return false;
    asset_add_animation(asset, &image);
    return true;
}

static const AssetFormat IMAGE_FORMAT = {is_anything, .read = read_image};

/* The first that recognises a file reads it. */
static const AssetFormat *const FORMATS[] = {
    &GAMEMAKER_SPRITE_FORMAT, &ASEPRITE_FORMAT,  &JSON_ATLAS_FORMAT, &XML_ATLAS_FORMAT,
    &SPRITE_FRAMES_FORMAT,    &GDX_ATLAS_FORMAT, &IMAGE_FORMAT};

const char *asset_owner_of(const char *path, Arena *arena) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const char *owner = FORMATS[i]->owner_of ? FORMATS[i]->owner_of(path, arena) : NULL;
        if (owner)
            return owner;
    }
    return path;
}

/* UTF-16 counts. */
static bool is_text(const AssetInput *file) {
    const uint8_t *head = file->head;
    return !image_recognised(head, file->head_size) && !ASEPRITE_FORMAT.recognises(file) &&
           (!memchr(head, '\0', file->head_size) || head[0] == '{' || head[!head[0]] == '<' ||
            head[0] >= 0xfe);
}

static bool read_input(Asset *asset, Input *input, const AssetRequest *request, Error *error) {
    AssetInput file = {.request = request, .input = input};
    Document *document = &file.document;
    if (!input_load_if_small(input, error) ||
        !input_head(input, file.head, &file.head_size, error) ||
        (is_text(&file) && !document_load(document, input, error)))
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

static bool find_file(Asset *asset, AssetRequest *request, Error *error) {
    if (!request->folder || asset_look_for(asset, request->path))
        return true;
    const char *folder = path_join(&asset->arena, request->folder, "");
    size_t joined = strncmp(request->path, folder, strlen(folder)) ? 0 : strlen(folder);
    const char *found =
        files_find(request->files, &asset->arena, folder, request->path + joined, error);
    if (found)
        asset->substitute = request->path = found;
    return found;
}

static bool read_source(Asset *asset, const AssetRequest *request, bool is_a_folder, Error *error) {
    if (is_a_folder)
        return asset_read_folder(asset, request, error);
    if (request->stream)
        return read_input(asset, request->stream, request, error);
    return read_file(asset, request, error);
}

/* By these, a report knows a picture again, whichever thread has loaded it. */
static bool take_digests(Asset *asset) {
    for (Sheet *sheet = asset->sheets.items; sheet < asset->sheets.items + asset->sheets.count;
         sheet++)
        if (sheet->rgba)
            sheet->digest = quick_digest(sheet->rgba, (size_t)sheet->w * (size_t)sheet->h * 4);
    return true;
}

bool asset_load(Asset *asset, const AssetRequest *request, Error *error) {
    *asset = (Asset){0};
    AssetRequest found = *request;
    /* What a level names as an image is never a folder. */
    bool is_a_folder = !request->stream && !request->solidity.as_stored &&
                       system_look(request->path, &(FileStamp){0}) == FILE_FOLDER;
    if (!is_a_folder && !find_file(asset, &found, error))
        return false;
    return (read_source(asset, &found, is_a_folder, error) &&
            (!found.layers || asset->layers.count ||
             FAIL(error, "layers is for Aseprite's own files")) &&
            asset_apply_slices(asset, &found, error) && take_digests(asset)) ||
           FAIL_AT(error, found.path, error->line);
}
