#include "check/role.h"

Role role_new(Run *run, const SpriteSpec *spec) {
    return (Role){.spec = spec, .cached = spec->path ? cache_entry(&run->cache, spec) : NULL};
}

bool role_load(Role *role, Run *run, Error *error) {
    if (!role->cached)
        return true;
    if (!(role->reel = cache_reel(&run->cache, role->cached, role->spec, error)))
        return false;
    Source *source = role->reel->source;
    if (source->note)
        run_note(run, source->note);
    source->note = NULL;
    return true;
}

bool role_prepare(Role *role, Run *run, int32_t steps, Error *error) {
    const SceneTerms *terms = role->spec->terms;
    if (terms && terms->refusal)
        return FAIL(error, "%s", terms->refusal);
    if (steps < 0 && spec_moves(role->spec))
        return FAIL(error, "%s: motion needs a number of steps; give --steps N", role->spec->label);
    if (terms && terms->waypoint_count && !role->path) {
        SpritehitStatus status =
            spritehit_path_new(terms->waypoints, terms->waypoint_count, &role->path);
        if (status)
            return FAIL(error, "path: %s", spritehit_status_message(status));
    }
    return !role->reel || cache_cut_masks(&run->cache, role->cached, role->reel, error);
}

void role_free(Role *role) {
    spritehit_path_free(role->path);
}

SpritehitMotion role_motion(const Role *role) {
    const SpriteSpec *spec = role->spec;
    const SceneTerms *terms = spec->terms;
    return (SpritehitMotion){spec->velocity, spec->accel, role->path, terms ? terms->start : 0,
                             terms ? terms->end : INT32_MAX};
}

bool role_place(const Role *role, uint32_t position, SpritehitMover *mover, Error *error) {
    const SpriteSpec *spec = role->spec;
    SpritehitFigure figure =
        role->reel ? spritehit_mask_figure(role->reel->masks[position]) : *spec->shape;
    ReelFrame frame;
    frame.has_pivot = false;
    if (spec->on_pivot && role->reel)
        frame = reel_frame(role->reel, position);
    SpritehitPlacement placement;
    if (!spec_placement(spec, &figure, frame.has_pivot ? &frame.pivot : NULL, &placement, error))
        return FAIL_WITHIN(error, "%s", spec->label);
    mover->motion = role_motion(role);
    SpritehitStatus status = spritehit_place(&figure, &placement, &mover->sprite);
    return !status || FAIL(error, "%s: %s", spec->label, spritehit_status_message(status));
}

void role_describe(const Role *role, uint32_t position, Subject *subject) {
    const Reel *reel = role->reel;
    subject->name = role->spec->label;
    subject->about = NULL;
    subject->line = 0;
    subject->has_frame = reel && reel->labelled;
    subject->skin.rgba = NULL;
    subject->frame_name = NULL;
    subject->frame_number = 0;
    if (!reel || !(reel->labelled || reel->source->sheets.items->frames.items->rgba))
        return;
    ReelFrame frame = reel_frame(reel, position);
    subject->frame_name = frame.name;
    subject->frame_number = frame.number;
    subject->skin =
        (Skin){frame.sheet->rgba, (int)spritehit_mask_figure(frame.sheet->mask).w, frame.cut};
}

uint64_t role_claim_load_ns(const Role *role) {
    return role->cached ? cached_claim_load_ns(role->cached) : 0;
}
