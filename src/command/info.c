/* What is solid in each frame of some sprites. */
#include "command/command.h"
#include "record/image.h"
#include "run/loaded_sprite.h"

/* Unlike a check's masks these are not kept, so that any number of frames fits in memory. */
static bool describe_frame(Run *run, const LoadedSprite *loaded, uint32_t position,
                           ImageRecord record, Error *error) {
    AssetFrame frame = frame_set_at(loaded->frames, position);
    const Sheet *sheet = &loaded->frames->asset->sheets.items[frame.sheet];
    bool whole = sh_cut_is_whole(&frame.cut, sheet->mask);
    SpritehitMask *mask = whole ? sheet->mask : sh_cut_mask(&frame.cut, sheet->mask);
    SpritehitMask *firm = whole ? sheet->firm : sh_cut_mask(&frame.cut, sheet->firm);
    bool ok = (mask && firm) || FAIL_NO_MEMORY(error);
    if (ok) {
        loaded_describe(loaded, position, &record.sprite);
        record.sprite.name = loaded->spec->asset.path;
        SpritehitFigure figure = spritehit_mask_figure(mask);
        SpritehitPlacement placement = spritehit_default_placement(&figure);
        spritehit_place(&figure, &placement, &record.sprite.mover.sprite);
        record.solid = spritehit_mask_count(mask);
        record.faint = record.solid - spritehit_mask_count(firm);
        record.bounds = spritehit_mask_bounds(mask);
        record.firm = firm;
        run_emit(run, &record.record);
    }
    if (!whole) {
        spritehit_mask_free(mask);
        spritehit_mask_free(firm);
    }
    return ok;
}

static bool describe_shape(Run *run, const SpriteSpec *spec, ImageRecord record, Error *error) {
    record.sprite.name = spec->label;
    SpritehitSprite *sprite = &record.sprite.mover.sprite;
    SpritehitPlacement placement = spritehit_default_placement(spec->shape);
    placement.origin = (SpritehitVector){0};
    SpritehitResult result;
    SpritehitStatus status = spritehit_place(spec->shape, &placement, sprite);
    if (status || (status = spritehit_check(
                       sprite, sprite, &(SpritehitQuery){.method = SPRITEHIT_BY_PIXEL}, &result)))
        return FAIL(error, "%s: %s", spec->label, spritehit_status_message(status));
    record.solid = result.pixels;
    record.bounds = result.bounds;
    run_emit(run, &record.record);
    return true;
}

static bool describe(Run *run, const SpriteSpec *spec, bool is_only, Error *error) {
    LoadedSprite loaded = loaded_new(run, spec);
    if (!loaded_load(&loaded, run, error))
        return false;
    if (spec->given >> KEY_FLIP)
        run_note(run, "info describes a frame before it is flipped, sized or turned");
    uint32_t count = loaded_frame_count(&loaded);
    ImageRecord record = {.record = {&IMAGE_RECORD, .alone = is_only && count == 1}};
    if (spec->shape)
        return describe_shape(run, spec, record, error);
    for (uint32_t i = 0; i < count && !run->stopped; i++)
        if (!describe_frame(run, &loaded, i, record, error))
            return FAIL_AT(error, spec->asset.path, 0);
    return true;
}

/* Sprites are taken a few at a time, so that their images can be loaded side by side. */
static void load_ahead(Run *run, const SpecSource *source, const char *const *sprites,
                       size_t count) {
    SpriteSpec spec;
    Error error;
    for (size_t i = 0; i < count; i++)
        if (spec_parse(&spec, source, sprites[i], &error) && spec.asset.path)
            cache_want(&run->cache, cache_entry(&run->cache, &spec.asset));
    cache_load_ahead(&run->cache);
}

static void describe_all(Run *run, const Request *request) {
    Arena paths = {0};
    Strings found = find_sprites(run, &request->operands, &paths);
    const char *const *sprites = found.items;
    size_t count = found.count;
    enum { AT_A_TIME = 64 };
    Arena arena = {0};
    SpecSource source = {&arena, "", INPUT_STREAMS_TOO};
    for (size_t i = 0; i < count && !run->stopped; i++) {
        if (i % AT_A_TIME == 0)
            load_ahead(run, &source, sprites + i, count - i < AT_A_TIME ? count - i : AT_A_TIME);
        SpriteSpec spec;
        Error error;
        if (!spec_parse(&spec, &source, sprites[i], &error) ||
            !describe(run, &spec, count == 1, &error))
            run_emit_error(run, &error, NULL);
        cache_trim(&run->cache);
        arena_reset(&arena);
    }
    arena_free(&arena);
    arena_free(&paths);
    free(found.items);
}

const Command INFO_COMMAND = {
    .name = "info",
    .operands = "SPRITE...",
    .purpose = "what is solid in these files?",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_PICTURES,
    .families = GIVES_FRAMES,
    .needs_firm = true,
    .run = describe_all,
};
