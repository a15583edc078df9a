/* Finds and reads the sheets that an atlas names. */
#include "asset/atlas/atlas.h"
#include "base/path.h"

#include <string.h>

/* Packers often name a sheet by a path that held only on the machine that packed it. */
static const char *find_sheet(const Atlas *atlas, const char *atlas_path, const char *named) {
    Asset *asset = atlas->asset;
    Arena *arena = &asset->arena;
    const char *folder = path_folder(arena, atlas_path);
    const char *as_named = path_join(arena, folder, named);
    if (*named && (asset_look_for(asset, as_named) || path_exists(as_named)))
        return as_named;
    const char *backslash = strrchr(named, '\\');
    const char *found = path_join(arena, folder, path_base_name(backslash ? backslash + 1 : named));
    if (!asset_look_for(asset, found)) {
        int stem_length = (int)(path_extension(atlas_path) - atlas_path);
        found = arena_format(arena, "%.*s.png", stem_length, atlas_path);
        if (atlas->pages.count > 1 || !asset_look_for(asset, found))
            return *named ? as_named : found;
    }
    if (*named)
        asset->note = arena_format(arena, "%s: its sheet %s is not there; using %s", atlas_path,
                                   named, found);
    return found;
}

static bool read_sheet(Asset *asset, const char *path, const AssetRequest *request, Error *error) {
    Input input;
    Image image;
    if (!input_open(&input, request->files, path, INPUT_FILES_ONLY, error))
        return false;
    bool ok = image_decode(&input, request->solidity, request->extras, &image, error);
    if (ok)
        asset_add_sheets(asset, &image);
    input_close(&input);
    return ok;
}

static bool read_sheets(const Atlas *atlas, const AssetRequest *request, Error *error) {
    Asset *asset = atlas->asset;
    size_t *sheet_of_page = ARENA_NEW(&asset->arena, size_t, atlas->pages.count);
    Table seen = {0};
    bool ok = true;
    for (size_t page = 0; ok && page < atlas->pages.count; page++) {
        const char *path = find_sheet(atlas, request->path, atlas->pages.items[page]);
        void **sheet = table_slot(&seen, path, strlen(path));
        if (!*sheet) {
            sheet_of_page[page] = asset->sheets.count;
            *sheet = &sheet_of_page[page];
            ok =
                read_sheet(asset, path, request, error) || FAIL_WITHIN(error, "its sheet %s", path);
        }
        sheet_of_page[page] = *(const size_t *)*sheet;
    }
    table_free(&seen, NULL);
    for (size_t i = 0; i < asset->frames.count; i++)
        asset->frames.items[i].sheet = sheet_of_page[asset->frames.items[i].sheet];
    return ok;
}

static bool frames_lie_on_sheets(const Asset *asset, Error *error) {
    for (size_t i = 0; i < asset->frames.count; i++) {
        const AssetFrame *frame = &asset->frames.items[i];
        const Sheet *sheet = &asset->sheets.items[frame->sheet];
        SpritehitRect taken = sh_cut_footprint(&frame->cut);
        if (taken.x + taken.w > sheet->w || taken.y + taken.h > sheet->h)
            return FAIL(error, "frame '%.200s' (%dx%d at %d,%d) lies outside its %dx%d sheet",
                        frame->name, (int)taken.w, (int)taken.h, (int)taken.x, (int)taken.y,
                        sheet->w, sheet->h);
    }
    return true;
}

bool atlas_read(Asset *asset, AssetInput *file, bool (*parse)(Atlas *, Document *, Error *),
                Error *error) {
    Atlas atlas = {.asset = asset};
    asset->names_frames = true;
    bool ok = parse(&atlas, &file->document, error) &&
              (asset->frames.count || FAIL(error, "the atlas has no frames")) &&
              read_sheets(&atlas, file->request, error) && frames_lie_on_sheets(asset, error);
    free(atlas.pages.items);
    return ok;
}
