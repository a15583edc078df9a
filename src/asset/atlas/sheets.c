/* Finds and reads the sheets that an atlas names. */
#include "asset/atlas/atlas.h"
#include "base/path.h"

#include <string.h>

bool atlas_read_sheet(Asset *asset, const char *path, const AssetRequest *request, Error *error) {
    Input input;
    Image image;
    asset_look_for(asset, path);
    if (!input_open(&input, request->files, path, INPUT_FILES_ONLY, error))
        return FAIL_WITHIN(error, "its sheet %s", path);
    bool ok = memo_decode(request->memo, &input, request->solidity, request->extras, &image, error);
    if (ok)
        asset_add_sheets(asset, &image);
    input_close(&input);
    return ok || FAIL_WITHIN(error, "its sheet %s", path);
}

static int64_t area_on(const Sheet *sheet, const AssetFrame *frame) {
    return sh_rect_area(
        sh_rect_meet(sh_cut_footprint(&frame->cut), (SpritehitRect){0, 0, sheet->w, sheet->h}));
}

static bool holds(const Sheet *sheet, const AssetFrame *frame) {
    return area_on(sheet, frame) == (int64_t)frame->cut.w * frame->cut.h;
}

static bool holds_all(const Asset *asset, size_t sheet) {
    for (size_t i = 0; i < asset->frames.count; i++)
        if (!holds(&asset->sheets.items[sheet], &asset->frames.items[i]))
            return false;
    return true;
}

static const char *with_extension(Arena *arena, const char *path, const char *extension) {
    return arena_format(arena, "%.*s%s", (int)(path_extension(path) - path), path, extension);
}

static bool is_other_file(Asset *asset, const char *path, const char *other) {
    FileStamp stamps[2];
    file_stamp(other, &stamps[1]);
    return asset_look_for(asset, path) && file_stamp(path, &stamps[0]) &&
           !is_same_file(stamps[0], stamps[1]);
}

/* An atlas that was copied or renamed often still names the sheet of the old one. */
static bool read_only_sheet(Asset *asset, const char *named, const AssetRequest *request,
                            size_t *sheet, Error *error) {
    Arena *arena = &asset->arena;
    const char *own = with_extension(arena, request->path, path_extension(named));
    if (!*path_extension(named) || !path_exists(own))
        own = with_extension(arena, request->path, ".png");
    bool has_own = is_other_file(asset, own, named);
    bool missing = !asset_look_for(asset, named) && !path_exists(named);
    if (!missing || !has_own) {
        if (!atlas_read_sheet(asset, *named ? named : own, request, error))
            return false;
        const char *other_atlas = with_extension(arena, named, path_extension(request->path));
        if (!has_own || (holds_all(asset, 0) && !is_other_file(asset, other_atlas, request->path)))
            return true;
    }
    size_t first = asset->sheets.count;
    if (!atlas_read_sheet(asset, own, request, error))
        return false;
    *sheet = missing || holds_all(asset, first) ? first : 0;
    if (*named && *sheet == first)
        files_note(request->files,
                   arena_format(arena, "%s: its sheet %s %s; using %s", request->path, named,
                                missing ? "is not there" : "seems to be another atlas's", own));
    return true;
}

static bool read_sheets(const Atlas *atlas, const AssetRequest *request, Error *error) {
    Asset *asset = atlas->asset;
    Arena *arena = &asset->arena;
    const char *folder = path_folder(arena, request->path);
    size_t *sheet_of_page = ARENA_NEW(arena, size_t, atlas->pages.count);
    Table seen = {0};
    bool ok = true;
    for (size_t page = 0; ok && page < atlas->pages.count; page++) {
        const char *named = atlas->pages.items[page];
        asset_look_for(asset, path_join(arena, folder, named));
        const char *path = *named ? files_find(request->files, arena, folder, named, error) : "";
        if (!(ok = path))
            break;
        void **sheet = table_slot(&seen, path, strlen(path));
        if (!*sheet) {
            sheet_of_page[page] = asset->sheets.count;
            *sheet = &sheet_of_page[page];
            ok = atlas->pages.count == 1 ? read_only_sheet(asset, path, request, *sheet, error)
                                         : atlas_read_sheet(asset, path, request, error);
        }
        sheet_of_page[page] = *(const size_t *)*sheet;
    }
    table_free(&seen, NULL);
    for (size_t i = 0; i < asset->frames.count; i++)
        asset->frames.items[i].sheet = sheet_of_page[asset->frames.items[i].sheet];
    return ok;
}

bool atlas_frames_lie_on_sheets(Asset *asset, const AssetRequest *request, Error *error) {
    const char *first_cut = NULL;
    size_t cut = 0;
    for (size_t i = 0; i < asset->frames.count; i++) {
        const AssetFrame *frame = &asset->frames.items[i];
        const Sheet *sheet = &asset->sheets.items[frame->sheet];
        if (holds(sheet, frame))
            continue;
        SpritehitRect taken = sh_cut_footprint(&frame->cut);
        if (!area_on(sheet, frame))
            return FAIL(error, "frame '%.200s' (%dx%d at %d,%d) lies outside its %dx%d sheet",
                        frame->name, (int)taken.w, (int)taken.h, (int)taken.x, (int)taken.y,
                        sheet->w, sheet->h);
        first_cut = cut++ ? first_cut : frame->name;
    }
    if (cut)
        files_note(
            request->files,
            arena_format(&asset->arena,
                         "%s: frame '%s' runs over the edge of its sheet, and is cut there%s",
                         request->path, first_cut, cut > 1 ? "; so do others" : ""));
    return true;
}

bool atlas_read(Asset *asset, AssetInput *file, bool (*parse)(Atlas *, Document *, Error *),
                Error *error) {
    Atlas atlas = {.asset = asset};
    asset->names_frames = asset->has_odd_frames = true;
    bool ok = parse(&atlas, &file->document, error) &&
              (asset->frames.count || FAIL(error, "the atlas has no frames")) &&
              read_sheets(&atlas, file->request, error) &&
              atlas_frames_lie_on_sheets(asset, file->request, error);
    free(atlas.pages.items);
    return ok;
}
