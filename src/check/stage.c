#include "check/stage.h"

#include "core/shape.h"
#include "core/sprite.h"

#include <string.h>

static bool fail_in_entry(const Scene *scene, const SceneEntry *entry, Error *error) {
    if (!scene->file)
        return false;
    size_t length = strlen(entry->where);
    if (strncmp(error->message, entry->where, length) != 0 || error->message[length] != ':')
        error_prefix(error, "%s", entry->where);
    return FAIL_AT(error, scene->file, entry->line);
}

bool stage_fail_at(const Stage *stage, uint32_t sprite, Error *error) {
    const Scene *scene = stage->scene;
    return scene->file && FAIL_AT(error, scene->file, scene_entry_of(scene, sprite)->line);
}

bool stage_refuse(Stage *stage, uint32_t sprite, SpritehitStatus status, Error *error) {
    error_set(error, "%s: %s", scene_sprite_name(stage->scene, sprite, &stage->names[0]),
              spritehit_status_message(status));
    return stage_fail_at(stage, sprite, error);
}

bool stage_open(Stage *stage, Run *run, const Scene *scene, Error *error) {
    size_t count = scene->entries.count;
    *stage = (Stage){.run = run,
                     .scene = scene,
                     .steps = run->settings.steps < 0 ? scene->steps : run->settings.steps,
                     .parts = must_allocate_zeros(count, sizeof(Part)),
                     .actor_count = scene->sprites.count};
    for (size_t i = 0; i < count; i++) {
        Role *role = &stage->parts[i].role;
        *role = role_new(run, &scene->entries.items[i].spec);
        if (role->cached)
            cache_want(&run->cache, role->cached);
    }
    cache_load_wanted(&run->cache, SIZE_MAX);
    for (size_t i = 0; i < count; i++) {
        Role *role = &stage->parts[i].role;
        bool ok = role_load(role, run, error) &&
                  ((stage->actor_count += role_frame_count(role) - 1) <= MAX_SPRITES ||
                   FAIL_TOO_MANY_SPRITES(error));
        if (!ok)
            return fail_in_entry(scene, &scene->entries.items[i], error);
    }
    /* A map's tiles are cut only once a rule selects them. */
    for (uint32_t i = 0; !scene->is_map && i < scene->sprites.count; i++)
        if (!stage_prepare(stage, i, error))
            return false;
    return true;
}

void stage_free(Stage *stage) {
    for (size_t i = 0; i < stage->scene->entries.count; i++)
        role_free(&stage->parts[i].role);
    free(stage->parts);
    free(stage->names[0].items);
    free(stage->names[1].items);
}

static bool prepare_part(Stage *stage, Part *part, Error *error) {
    if (!role_prepare(&part->role, stage->run, stage->steps, error))
        return false;
    part->empty = part->is_shape = true;
    for (uint32_t position = 0; position < role_frame_count(&part->role); position++) {
        SpritehitMover mover;
        if (!role_place(&part->role, position, &mover, error))
            return false;
        ShExtent box = sh_sprite_world_extent(&mover.sprite);
        part->reach = position ? sh_extent_join(part->reach, box) : box;
        part->empty = part->empty && mover.sprite.empty;
        part->is_shape = part->is_shape && sh_is_shape(&mover.sprite);
        stage->longest_side =
            sh_most(stage->longest_side, sh_most(box.x1 - box.x0, box.y1 - box.y0));
    }
    return part->ready = true;
}

bool stage_prepare(Stage *stage, uint32_t index, Error *error) {
    const Scene *scene = stage->scene;
    const SceneSprite *sprite = &scene->sprites.items[index];
    Part *part = &stage->parts[sprite->entry];
    if (!part->ready && !prepare_part(stage, part, error))
        return fail_in_entry(scene, scene_entry_of(scene, index), error);
    if (sh_extent_within_reach(sh_extent_add(part->reach, sh_extent_at(sprite->offset))))
        return true;
    return stage_refuse(stage, index, SPRITEHIT_BOX_TOO_FAR, error);
}

/* Nothing here can fail, since the sprite was prepared. */
void stage_place(const Stage *stage, Actor actor, SpritehitMover *mover) {
    Error unused;
    role_place(&stage_part(stage, actor.sprite)->role, actor.position, mover, &unused);
    spritehit_move(&mover->sprite, stage->scene->sprites.items[actor.sprite].offset);
}

void stage_place_envelope(const Stage *stage, uint32_t sprite, SpritehitMover *mover) {
    const Part *part = stage_part(stage, sprite);
    ShExtent reach =
        sh_extent_add(part->reach, sh_extent_at(stage->scene->sprites.items[sprite].offset));
    SpritehitFigure box = spritehit_rect_figure(reach.x1 - reach.x0, reach.y1 - reach.y0);
    SpritehitPlacement placement = spritehit_default_placement(&box);
    placement.position = (SpritehitVector){reach.x0, reach.y0};
    spritehit_place(&box, &placement, &mover->sprite);
    mover->motion = role_motion(&part->role);
}

void stage_subject(Stage *stage, Actor actor, int side, Subject *subject) {
    const Scene *scene = stage->scene;
    const SceneEntry *entry = scene_entry_of(scene, actor.sprite);
    role_describe(&stage_part(stage, actor.sprite)->role, actor.position, subject);
    stage_place(stage, actor, &subject->mover);
    subject->name = scene_sprite_name(scene, actor.sprite, &stage->names[side]);
    subject->about = entry->about;
    subject->line = entry->line;
    subject->has_frame = subject->has_frame && !scene->is_map;
}

static bool fetch_for_overview(void *context, size_t index, Subject *subject) {
    Stage *stage = context;
    Error unused;
    if (!stage_prepare(stage, (uint32_t)index, &unused))
        return false;
    Actor actor = {(uint32_t)index, 0};
    role_describe(&stage_part(stage, actor.sprite)->role, 0, subject);
    stage_place(stage, actor, &subject->mover);
    return true;
}

void stage_show(Stage *stage, double time) {
    const Listener *listener = &stage->run->listener;
    const Scene *scene = stage->scene;
    if (listener->overview)
        listener->overview(listener->context, &(Overview){scene->file, time, scene->sprites.count,
                                                          fetch_for_overview, stage});
}
