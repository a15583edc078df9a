#include "check/source.h"

#include "base/path.h"
#include "core/mask.h"

#include <string.h>

static bool look_for(Source *source, const char *path) {
    SourceFile file = {.path = path};
    bool found = file_stamp(path, &file.stamp);
    LIST_ADD(&source->files, file);
    return found;
}

static bool add_sheet(Source *source, Input *input, const SourceRequest *request, Error *error) {
    Image image;
    if (!image_decode(input, request->solidity, request->extras, &image, error))
        return false;
    LIST_ADD(&source->sheets, image);
    for (size_t i = 0; i < image.frames.count; i++)
        source->mask_bytes += frame_bytes(&image.frames.items[i]);
    return true;
}

/* Packers often name a sheet by a path that held only on the machine that packed it. */
static const char *find_sheet(Source *source, const char *atlas_path, const char *named) {
    Arena *arena = &source->arena;
    const char *folder = path_folder(arena, atlas_path);
    const char *as_named = path_join(arena, folder, named);
    if (*named && (look_for(source, as_named) || path_exists(as_named)))
        return as_named;
    const char *backslash = strrchr(named, '\\');
    const char *found = path_join(arena, folder, path_base_name(backslash ? backslash + 1 : named));
    if (!look_for(source, found)) {
        int stem_length = (int)(path_extension(atlas_path) - atlas_path);
        found = arena_format(arena, "%.*s.png", stem_length, atlas_path);
        if (source->atlas.pages.count > 1 || !look_for(source, found))
            return *named ? as_named : found;
    }
    if (*named)
        source->note = arena_format(arena, "%s: its sheet %s is not there; using %s", atlas_path,
                                    named, found);
    return found;
}

static bool read_sheet(Source *source, const char *path, const SourceRequest *request,
                       Error *error) {
    Input input;
    if (!input_open(&input, path, INPUT_FILES_ONLY, error))
        return false;
    bool ok = add_sheet(source, &input, request, error);
    input_close(&input);
    return ok;
}

static bool read_sheets(Source *source, const SourceRequest *request, Error *error) {
    const Atlas *atlas = &source->atlas;
    source->sheet_of_page = ARENA_NEW(&source->arena, size_t, atlas->pages.count);
    Table seen = {0};
    bool ok = true;
    for (size_t page = 0; ok && page < atlas->pages.count; page++) {
        const char *path = find_sheet(source, request->path, atlas->pages.items[page]);
        void **sheet = table_slot(&seen, path, strlen(path));
        if (!*sheet) {
            source->sheet_of_page[page] = source->sheets.count;
            *sheet = &source->sheet_of_page[page];
            ok = read_sheet(source, path, request, error) ||
                 FAIL_WITHIN(error, "its sheet %s", path);
        }
        source->sheet_of_page[page] = *(const size_t *)*sheet;
    }
    table_free(&seen, NULL);
    return ok;
}

static bool frames_lie_on_sheets(const Source *source, Error *error) {
    for (size_t i = 0; i < source->atlas.frames.count; i++) {
        const AtlasFrame *frame = &source->atlas.frames.items[i];
        const Image *sheet = &source->sheets.items[source->sheet_of_page[frame->page]];
        SpritehitRect taken = sh_cut_footprint(&frame->cut);
        if (taken.x + taken.w > sheet->w || taken.y + taken.h > sheet->h)
            return FAIL(error, "frame '%.200s' (%dx%d at %d,%d) lies outside its %dx%d sheet",
                        frame->name, (int)taken.w, (int)taken.h, (int)taken.x, (int)taken.y,
                        sheet->w, sheet->h);
    }
    return true;
}

/* UTF-16 counts, so that it is refused by name. */
static bool may_be_text(const uint8_t *head, size_t size) {
    return !memchr(head, '\0', size) || head[0] == '{' || head[0] == '<' || head[0] >= 0xfe;
}

static bool read_input(Source *source, Input *input, const SourceRequest *request, Error *error) {
    uint8_t head[INPUT_HEAD_SIZE];
    size_t size;
    if (!input_load_if_small(input, error) || !input_head(input, head, &size, error))
        return false;
    if (image_recognised(head, size) || !may_be_text(head, size))
        return add_sheet(source, input, request, error);
    Document document;
    if (!document_load(&document, input, error))
        return false;
    if (!(source->is_atlas = atlas_recognised(&document)))
        return add_sheet(source, input, request, error);
    /* Readers write in the text, and a stream may be asked for again. */
    if (request->stream)
        document.text = arena_text(&source->arena, document.text, document.size);
    return atlas_read(&source->atlas, &document, error) && read_sheets(source, request, error) &&
           frames_lie_on_sheets(source, error);
}

static bool read_file(Source *source, const SourceRequest *request, Error *error) {
    Input input;
    if (!input_open(&input, request->path, INPUT_FILES_ONLY, error)) {
        look_for(source, request->path);
        return false;
    }
    LIST_ADD(&source->files, (SourceFile){request->path, input.stamp});
    bool ok = read_input(source, &input, request, error);
    input_close(&input);
    return ok;
}

bool source_load(Source *source, const SourceRequest *request, Error *error) {
    *source = (Source){0};
    return (request->stream ? read_input(source, request->stream, request, error)
                            : read_file(source, request, error)) ||
           FAIL_AT(error, request->path, error->line);
}

void source_free(Source *source) {
    for (size_t i = 0; i < source->sheets.count; i++)
        image_free(&source->sheets.items[i]);
    for (size_t i = 0; i < source->cuts.count; i++)
        spritehit_mask_free(source->cuts.items[i]);
    free(source->sheets.items);
    free(source->files.items);
    free(source->cuts.items);
    table_free(&source->frames_by_name, NULL);
    table_free(&source->frames_by_stem, NULL);
    table_free(&source->tiny_cuts, NULL);
    atlas_free(&source->atlas);
    arena_free(&source->arena);
    *source = (Source){0};
}

bool source_is_stale(const Source *source) {
    for (size_t i = 0; i < source->files.count; i++) {
        FileStamp now;
        file_stamp(source->files.items[i].path, &now);
        if (memcmp(&now, &source->files.items[i].stamp, sizeof now) != 0)
            return true;
    }
    return false;
}

size_t source_bytes(const Source *source) {
    enum { LISTS = 256, PER_NAME = 128 };
    size_t names =
        source->frames_by_name.count + source->frames_by_stem.count + source->tiny_cuts.count;
    return LISTS + source->mask_bytes + arena_size(&source->arena) +
           arena_size(&source->atlas.arena) + source->atlas.frames.capacity * sizeof(AtlasFrame) +
           names * PER_NAME;
}

static void **slot_for_tiny(Source *source, const SpritehitMask *mask) {
    enum { PLACE = 4 };
    uint32_t key[PLACE + SH_TINY_SIDE] = {(uint32_t)mask->x, (uint32_t)mask->y,
                                          (uint32_t)mask->frame_w, (uint32_t)mask->frame_h};
    memcpy(key + PLACE, mask->tiny, (size_t)mask->h * sizeof *key);
    return table_slot(&source->tiny_cuts, key, (PLACE + (size_t)mask->h) * sizeof *key);
}

const SpritehitMask *source_cut(Source *source, const Frame *sheet, const ShCut *cut) {
    if (sh_cut_is_whole(cut, sheet->mask))
        return sheet->mask;
    SpritehitMask *mask = sh_cut_mask(cut, sheet->mask);
    if (!mask)
        return NULL;
    void **twin = mask->tiny ? slot_for_tiny(source, mask) : NULL;
    if (twin && *twin) {
        spritehit_mask_free(mask);
        return *twin;
    }
    if (twin)
        *twin = mask;
    LIST_ADD(&source->cuts, mask);
    source->mask_bytes += mask->bytes;
    return mask;
}
