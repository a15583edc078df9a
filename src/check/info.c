#include "check/info.h"

#include "check/role.h"

/* Unlike a check's masks these are not kept, so that any number of frames fits in memory. */
static bool describe_frame(Run *run, const Role *role, uint32_t position, Record record,
                           Error *error) {
    ReelFrame frame = reel_frame(role->reel, position);
    bool whole = sh_cut_is_whole(&frame.cut, frame.sheet->mask);
    SpritehitMask *mask = whole ? frame.sheet->mask : sh_cut_mask(&frame.cut, frame.sheet->mask);
    SpritehitMask *firm = whole ? frame.sheet->firm : sh_cut_mask(&frame.cut, frame.sheet->firm);
    bool ok = (mask && firm) || FAIL_NO_MEMORY(error);
    if (ok) {
        Subject subject = {.mover.motion = spritehit_default_motion()};
        role_describe(role, position, &subject);
        subject.name = role->spec->path;
        SpritehitFigure figure = spritehit_mask_figure(mask);
        SpritehitPlacement placement = spritehit_default_placement(&figure);
        spritehit_place(&figure, &placement, &subject.mover.sprite);
        uint64_t solid = spritehit_mask_count(mask);
        record.a = &subject;
        record.facts = &(FrameFacts){frame.cut.frame_w,
                                     frame.cut.frame_h,
                                     solid,
                                     solid - spritehit_mask_count(firm),
                                     spritehit_mask_bounds(mask),
                                     firm};
        run_emit(run, &record);
    }
    if (!whole) {
        spritehit_mask_free(mask);
        spritehit_mask_free(firm);
    }
    return ok;
}

static bool describe_shape(Run *run, const SpriteSpec *spec, Record record, Error *error) {
    Subject subject = {.name = spec->label, .mover.motion = spritehit_default_motion()};
    SpritehitSprite *sprite = &subject.mover.sprite;
    SpritehitPlacement placement = spritehit_default_placement(spec->shape);
    placement.origin = (SpritehitVector){0};
    SpritehitResult result;
    SpritehitStatus status = spritehit_place(spec->shape, &placement, sprite);
    if (status || (status = spritehit_check(
                       sprite, sprite, &(SpritehitQuery){.method = SPRITEHIT_BY_PIXEL}, &result)))
        return FAIL(error, "%s: %s", spec->label, spritehit_status_message(status));
    record.a = &subject;
    record.facts = &(FrameFacts){
        .w = sprite->box.w, .h = sprite->box.h, .solid = result.pixels, .bounds = result.bounds};
    run_emit(run, &record);
    return true;
}

static bool describe(Run *run, const SpriteSpec *spec, bool is_only, Error *error) {
    Role role = role_new(run, spec);
    if (!role_load(&role, run, error))
        return false;
    if (spec->given >> KEY_FLIP)
        run_note(run, "info describes a frame before it is flipped, sized or turned");
    uint32_t count = role_frame_count(&role);
    Record record = {.type = RECORD_IMAGE, .alone = is_only && count == 1, .ok = true};
    if (spec->shape)
        return describe_shape(run, spec, record, error);
    for (uint32_t i = 0; i < count && !run->stopped; i++)
        if (!describe_frame(run, &role, i, record, error))
            return FAIL_AT(error, spec->path, 0);
    return true;
}

/* Sprites are taken a few at a time, so that their images can be loaded side by side. */
static void load_ahead(Run *run, const SpecSource *source, const char *const *sprites,
                       size_t count) {
    SpriteSpec spec;
    Error error;
    for (size_t i = 0; i < count; i++)
        if (spec_parse(&spec, source, sprites[i], &error) && spec.path)
            cache_want(&run->cache, cache_entry(&run->cache, &spec));
    cache_load_ahead(&run->cache);
}

void info_describe(Run *run, const char *const *sprites, size_t count) {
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
            run_emit_error(run, &error, NULL, NULL);
        cache_trim(&run->cache);
        arena_reset(&arena);
    }
    arena_free(&arena);
}
