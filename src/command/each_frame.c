#include "command/each_frame.h"

#include "base/folder.h"
#include "base/path.h"
#include "run/crew.h"

typedef struct Walker {
    Run *run;
    const Request *request;
    FrameTask task;
    void *state;
    Arena arena;
    Strings sprites;
    size_t at_a_time;
} Walker;

FrameRecord frame_record(const FrameVisit *visit, const RecordKind *kind) {
    const FrameSet *frames = visit->loaded->frames;
    ShGrid grid;
    bool is_whole_sheet =
        frames && frame_set_grid(frames, &grid) && grid.count.x * grid.count.y == visit->count;
    return (FrameRecord){
        {kind, visit->alone, .frames = {visit->count, is_whole_sheet ? (uint32_t)grid.count.x : 0}},
        &visit->view};
}

static void note_remainder(Run *run, const LoadedSprite *loaded) {
    ShGrid grid;
    if (!loaded->frames || !frame_set_grid(loaded->frames, &grid))
        return;
    const Sheet *sheet = loaded->frames->asset->sheets.items;
    SpritehitRect solid = spritehit_mask_bounds(sheet->mask);
    int64_t right = grid.cell.x + grid.cell.w + (grid.count.x - 1) * grid.step.x;
    int64_t bottom = grid.cell.y + grid.cell.h + (grid.count.y - 1) * grid.step.y;
    /* A sheet may end with its margin, or with its spacing. */
    int64_t border = sh_max(grid.cell.x, grid.step.x - grid.cell.w);
    if (solid.x + solid.w <= right + border && solid.y + solid.h <= bottom + border)
        return;
    Bytes note = {0};
    say(&note, loaded->spec->asset.path);
    say_format(
        &note,
        ": whole %dx%d cells cover %dx%d of its %dx%d pixels, and there are solid ones in the remainder",
        (int)grid.cell.w, (int)grid.cell.h, (int)right, (int)bottom, sheet->w, sheet->h);
    run_note(run, note.items);
    free(note.items);
}

static bool add_folder(Walker *walker, const char *folder, Error *error) {
    Strings paths = {0};
    size_t before = walker->sprites.count;
    bool ok = folder_walk(folder, &walker->arena, &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++)
        if (ends_in_any(paths.items[i], IMAGE_ENDINGS))
            LIST_ADD(&walker->sprites, paths.items[i]);
    free(paths.items);
    return ok && (walker->sprites.count > before ||
                  FAIL(error, "%s: there is no image in this folder", folder));
}

static bool visit_figure(const Walker *walker, FrameVisit *visit, const SpritehitFigure *figure,
                         SpritehitRect declared, Error *error) {
    SpritehitPlacement placement = spritehit_default_placement(figure);
    placement.origin = (SpritehitVector){0};
    placement.position = (SpritehitVector){(double)-declared.x, (double)-declared.y};
    SpritehitSprite *sprite = &visit->view.sprite.mover.sprite;
    SpritehitStatus status = spritehit_place(figure, &placement, sprite);
    if (status)
        return FAIL(error, "%s", spritehit_status_message(status));
    visit->view.w = figure->mask ? declared.w : sprite->box.w;
    visit->view.h = figure->mask ? declared.h : sprite->box.h;
    return walker->task.visit(visit, walker->state, error);
}

/* Unlike a check's masks these are not kept, so that any number of frames fits in memory. */
static bool visit_frame(const Walker *walker, FrameVisit *visit, Error *error) {
    const LoadedSprite *loaded = visit->loaded;
    loaded_describe(loaded, visit->position, &visit->view.sprite);
    if (!loaded->frames)
        return visit_figure(walker, visit, loaded->spec->shape, (SpritehitRect){0}, error);
    AssetFrame frame = frame_set_at(loaded->frames, visit->position);
    const Sheet *sheet = &loaded->frames->asset->sheets.items[frame.sheet];
    bool whole = sh_cut_is_whole(&frame.cut, sheet->mask);
    SpritehitMask *mask = whole ? sheet->mask : sh_cut_mask(&frame.cut, sheet->mask);
    SpritehitMask *firm = whole ? sheet->firm : sh_cut_mask(&frame.cut, sheet->firm);
    visit->view.sprite.name = loaded->spec->asset.path;
    visit->view.mask = mask;
    visit->view.firm = firm;
    visit->view.cut = frame.cut;
    visit->view.is_cut_out = !whole;
    bool ok = (mask && firm) || FAIL_NO_MEMORY(error);
    if (ok) {
        SpritehitFigure figure = spritehit_mask_figure(mask);
        ok = visit_figure(walker, visit, &figure, frame.declared, error);
    }
    if (!whole) {
        spritehit_mask_free(mask);
        spritehit_mask_free(firm);
    }
    return ok;
}

static bool visit_sprite(const Walker *walker, const SpriteSpec *spec, Error *error) {
    Run *run = walker->run;
    LoadedSprite loaded = loaded_new(run, spec);
    if (!loaded_load(&loaded, run, error))
        return false;
    if (spec->given >> KEY_FLIP)
        run_note(run, "a frame is taken as it is before it is flipped, sized or turned");
    note_remainder(run, &loaded);
    FrameVisit visit = {run, walker->request, &loaded, .count = loaded_frame_count(&loaded)};
    visit.alone = walker->sprites.count == 1 && visit.count == 1;
    for (; visit.position < visit.count && !run->stopped; visit.position++)
        if (!visit_frame(walker, &visit, error))
            return FAIL_AT(error, spec->shape ? spec->label : spec->asset.path, 0);
    return true;
}

static bool parse(const Walker *walker, size_t index, Arena *arena, SpriteSpec *spec,
                  Error *error) {
    if (!spec_parse(spec, &(SpecSource){arena, "", INPUT_STREAMS_TOO}, walker->sprites.items[index],
                    error))
        return false;
    if (!spec_has(spec, KEY_GRID)) {
        spec->asset.slicing.cell_w = walker->request->grid.cell_w;
        spec->asset.slicing.cell_h = walker->request->grid.cell_h;
    }
    return true;
}

/* They are all loaded first, since the first record may have to wait for its turn. */
static void visit_some(void *state, size_t item) {
    const Walker *walker = state;
    Run *run = walker->run;
    size_t first = item * walker->at_a_time;
    size_t end =
        (size_t)sh_min((int64_t)(first + walker->at_a_time), (int64_t)walker->sprites.count);
    Arena arena = {0};
    SpriteSpec spec;
    Error error;
    for (size_t i = first; i < end; i++)
        if (parse(walker, i, &arena, &spec, &error) && spec.asset.path)
            cache_want(&run->cache, cache_entry(&run->cache, &spec.asset));
    cache_load_ahead(&run->cache);
    for (size_t i = first; i < end && !run->stopped; i++) {
        if (!parse(walker, i, &arena, &spec, &error) || !visit_sprite(walker, &spec, &error))
            run_emit_error(run, &error, NULL);
        cache_trim(&run->cache);
    }
    arena_free(&arena);
}

static void *begin_share(void *context, Run *own) {
    Walker *all = context;
    Walker *walker = arena_copy(&all->arena, all, sizeof *all);
    walker->run = own;
    walker->state = arena_allocate(&all->arena, all->task.state_size);
    return walker;
}

static void end_share(void *state) {
    const Walker *walker = state;
    if (walker->task.release)
        walker->task.release(walker->state);
}

static void leave_out_excluded(Walker *walker) {
    Strings *sprites = &walker->sprites;
    size_t kept = 0;
    for (size_t i = 0; i < sprites->count; i++)
        if (!is_excluded(&walker->request->exclusions, sprites->items[i]))
            sprites->items[kept++] = sprites->items[i];
    Error error;
    error_set(&error, "every image is excluded, so nothing was checked");
    if (sprites->count && !kept)
        run_emit_error(walker->run, &error, NULL);
    sprites->count = kept;
}

void each_frame(Run *run, const Request *request, FrameTask task) {
    Walker walker = {run, request, .task = task};
    for (size_t i = 0; i < request->operands.count; i++) {
        const char *operand = request->operands.items[i];
        Error error;
        if (system_look(operand, &(FileStamp){0}) != FILE_FOLDER)
            LIST_ADD(&walker.sprites, operand);
        else if (!add_folder(&walker, operand, &error))
            run_emit_error(run, &error, NULL);
    }
    leave_out_excluded(&walker);
    walker.at_a_time = walker.sprites.count < 256 ? 8 : 32;
    crew_do(run, &(Task){(walker.sprites.count + walker.at_a_time - 1) / walker.at_a_time, &walker,
                         begin_share, visit_some, end_share, "done", walker.sprites.count});
    run_add_to_extent(run, walker.sprites.count, "file");
    free(walker.sprites.items);
    arena_free(&walker.arena);
}
