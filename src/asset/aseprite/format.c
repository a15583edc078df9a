/* Aseprite's own files, and which of their layers are drawn. */
#include "asset/aseprite/file.h"
#include "base/byte_order.h"
#include "base/names.h"
#include "read/asset_ref.h"

#include <string.h>

enum { NAMED = 1, LEFT_OUT = 2 };

static bool mark_term(const AseFile *file, const char *term, uint8_t *marks, Error *error) {
    const char *glob = term + (*term == '!');
    Suggestions suggestions = {.typed = glob};
    bool any = false;
    for (size_t i = 0; i < file->layers.count; i++) {
        const AseLayer *layer = &file->layers.items[i];
        if (layer->flags & LAYER_REFERENCE && glob == term)
            continue;
        if (glob_matches(glob, layer->name) || glob_matches(glob, layer->path)) {
            marks[i] |= glob == term ? NAMED : LEFT_OUT;
            any = true;
        }
        suggestions_offer(&suggestions, layer->path);
    }
    if (!any) {
        error_set(error, "no layer '%.200s'", glob);
        suggestions_append(&suggestions, error);
    }
    return any;
}

static bool choose_layers(AseFile *file, const char *terms, Arena *arena, Error *error) {
    uint8_t *marks = ARENA_NEW(arena, uint8_t, file->layers.count);
    bool names_some = false;
    bool is_list = terms && *terms == *LAYER_SEPARATOR;
    for (const char *at = is_list ? terms + 1 : terms; at;) {
        size_t length = strcspn(at, is_list ? LAYER_SEPARATOR : "+");
        names_some |= *at != '!';
        if (!mark_term(file, arena_text(arena, at, length), marks, error))
            return false;
        at = at[length] ? at + length + 1 : NULL;
    }
    for (size_t i = 0; i < file->layers.count; i++) {
        AseLayer *layer = &file->layers.items[i];
        bool inherits = layer->parent ? file->layers.items[layer->parent - 1].drawn : !names_some;
        marks[i] |= layer->parent ? marks[layer->parent - 1] & LEFT_OUT : 0;
        layer->drawn = !(marks[i] & LEFT_OUT) && !(layer->flags & LAYER_REFERENCE) &&
                       (marks[i] || (inherits && layer->flags & LAYER_VISIBLE));
    }
    return true;
}

static bool is_aseprite(const AssetInput *file) {
    return file->head_size >= 14 && little16(file->head + 4) == 0xa5e0 && !file->head[13];
}

static bool read_aseprite(Asset *asset, AssetInput *input, Error *error) {
    if (!input_load(input->input, IMAGE_FILE_LIMIT_MIB, error))
        return false;
    AseFile file;
    Image image;
    bool ok = ase_read(&file, input->input, asset, error) &&
              choose_layers(&file, input->request->layers, &asset->arena, error) &&
              ase_compose(&file, input->request, &image, error);
    if (ok)
        asset_add_animation(asset, &image);
    ase_free(&file);
    return ok;
}

const AssetFormat ASEPRITE_FORMAT = {is_aseprite, .read = read_aseprite};
