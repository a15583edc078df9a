#include "run/loaded_sprite.h"

LoadedSprite loaded_new(Run *run, const SpriteSpec *spec) {
    return (LoadedSprite){
        .spec = spec, .cached = spec->asset.path ? cache_entry(&run->cache, &spec->asset) : NULL};
}

bool loaded_load(LoadedSprite *loaded, Run *run, Error *error) {
    if (!loaded->cached)
        return true;
    if (!(loaded->frames =
              cache_frames(&run->cache, loaded->cached, &loaded->spec->asset, error))) {
        spec_hint_at_placement(loaded->spec, error);
        return false;
    }
    run_tell_of_files(run);
    return true;
}

bool loaded_prepare(LoadedSprite *loaded, Run *run, int32_t steps, Error *error) {
    const MotionSpec *motion = &loaded->spec->motion;
    if (loaded->spec->refusal) {
        error_set(error, "%s", loaded->spec->refusal);
        outside_hide_cause(&run->files->outside, NULL, error);
        return false;
    }
    double scale = loaded->frames ? loaded->frames->asset->scale : 0;
    if (scale != 0 && !spec_has(loaded->spec, KEY_SCALE) && !spec_has(loaded->spec, KEY_SIZE))
        return FAIL(
            error,
            "%s: its atlas was packed at a scale of %g; give scale=%g if your engine undoes "
            "that, as Pixi does, or scale=1 if it does not, like Phaser",
            loaded->spec->label, scale, 1 / scale);
    if (steps < 0 && spec_moves(loaded->spec))
        return FAIL(error, "%s: motion needs a number of steps; give --steps N",
                    loaded->spec->label);
    if (motion->waypoint_count && !loaded->path) {
        SpritehitStatus status =
            spritehit_path_new(motion->waypoints, motion->waypoint_count, &loaded->path);
        if (status)
            return FAIL(error, "path: %s", spritehit_status_message(status));
    }
    return !loaded->frames || cache_cut_masks(&run->cache, loaded->cached, loaded->frames, error);
}

void loaded_free(LoadedSprite *loaded) {
    spritehit_path_free(loaded->path);
}

void loaded_set_motion(const LoadedSprite *loaded, SpritehitMover *mover) {
    const MotionSpec *spec = &loaded->spec->motion;
    mover->motion = spritehit_default_motion();
    mover->motion.velocity = spec->velocity;
    mover->motion.accel = spec->accel;
    mover->motion.path = loaded->path;
    mover->motion.start = spec->start;
    mover->motion.end = spec->end;
}

static bool place_figure(const LoadedSprite *loaded, uint32_t position,
                         const SpritehitFigure *figure, SpritehitMover *mover, Error *error) {
    const SpriteSpec *spec = loaded->spec;
    AssetFrame frame;
    frame.has_pivot = false;
    if (spec->on_pivot && loaded->frames)
        frame = frame_set_at(loaded->frames, position);
    SpritehitPlacement placement;
    if (!spec_placement(spec, figure, frame.has_pivot ? &frame.pivot : NULL, &placement, error))
        return FAIL_WITHIN(error, "%s", spec->label);
    loaded_set_motion(loaded, mover);
    SpritehitStatus status = spritehit_place(figure, &placement, &mover->sprite);
    return !status || FAIL(error, "%s: %s", spec->label, spritehit_status_message(status));
}

/* The frame is placed first, to learn where it takes the figure that is drawn on it. */
static bool place_on_frame(const LoadedSprite *loaded, uint32_t position, SpritehitFigure figure,
                           SpritehitMatrix to_frame, SpritehitMover *mover, Error *error) {
    SpritehitRect box = frame_set_at(loaded->frames, position).declared;
    SpritehitFigure whole_frame = spritehit_rect_figure((double)box.w, (double)box.h);
    if (!place_figure(loaded, position, &whole_frame, mover, error))
        return false;
    SpritehitMatrix frame = sh_world_matrix(&mover->sprite);
    SpritehitPlacement placement = spritehit_default_placement(&figure);
    if (loaded->spec->on_frame) {
        SpriteSpec shape = *loaded->spec;
        shape.fit = NULL;
        spec_placement(&shape, &figure, NULL, &placement, error);
    }
    placement.matrix = sh_compose(&frame, &to_frame);
    SpritehitStatus status = spritehit_place(&figure, &placement, &mover->sprite);
    return !status || FAIL(error, "%s: %s", loaded->spec->label, spritehit_status_message(status));
}

bool loaded_place(const LoadedSprite *loaded, uint32_t position, SpritehitMover *mover,
                  Error *error) {
    const SpriteSpec *spec = loaded->spec;
    if (spec->on_frame)
        return place_on_frame(loaded, position, *spec->shape, *spec->on_frame, mover, error);
    return loaded->frames
               ? loaded_place_mask(loaded, position, loaded->frames->masks[position], mover, error)
               : place_figure(loaded, position, spec->shape, mover, error);
}

bool loaded_place_mask(const LoadedSprite *loaded, uint32_t position, const SpritehitMask *mask,
                       SpritehitMover *mover, Error *error) {
    SpritehitFigure figure = spritehit_mask_figure(mask);
    if (!loaded->frames->overhangs)
        return place_figure(loaded, position, &figure, mover, error);
    SpritehitRect box = frame_set_at(loaded->frames, position).declared;
    return place_on_frame(loaded, position, figure,
                          (SpritehitMatrix){1, 0, 0, 1, (double)-box.x, (double)-box.y}, mover,
                          error);
}

void loaded_describe(const LoadedSprite *loaded, uint32_t position, ReportedSprite *subject) {
    const FrameSet *frames = loaded->frames;
    subject->name = loaded->spec->label;
    subject->about = subject->title = subject->found_at = subject->layer = subject->source = NULL;
    subject->thing = NULL;
    subject->line = 0;
    subject->has_frame = frames && frames->labelled;
    subject->pixels.rgba = NULL;
    subject->frame_name = NULL;
    subject->frame_number = 0;
    if (!frames || !(frames->labelled || frames->asset->sheets.items->rgba))
        return;
    AssetFrame frame = frame_set_at(frames, position);
    const Sheet *sheet = &frames->asset->sheets.items[frame.sheet];
    subject->frame_name = frame.name;
    subject->frame_number = frame_choice_at(&frames->choice, position);
    subject->pixels = (FramePixels){sheet->rgba, sheet->w, sheet->h, sheet->digest, frame.cut};
}

uint64_t loaded_claim_load_ns(const LoadedSprite *loaded) {
    return loaded->cached ? cached_claim_load_ns(loaded->cached) : 0;
}
