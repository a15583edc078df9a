#include "scene/loaded_scene.h"

#include "core/inner.h"

#include <string.h>

static bool fail_in_entry(const Scene *scene, const SceneEntry *entry, Error *error) {
    if (!scene->file)
        return false;
    size_t length = strlen(entry->where);
    if (strncmp(error->message, entry->where, length) != 0 || error->message[length] != ':')
        error_prefix(error, "%s", entry->where);
    return FAIL_AT(error, scene->file, entry->line);
}

bool world_fail_at(const LoadedScene *world, uint32_t sprite, Error *error) {
    const Scene *scene = world->scene;
    return scene->file && FAIL_AT(error, scene->file, scene_entry_of(scene, sprite)->line);
}

bool world_refuse(LoadedScene *world, uint32_t sprite, SpritehitStatus status, Error *error) {
    error_set(error, "%s: %s", scene_sprite_name(world->scene, sprite, &world->names[0]),
              spritehit_status_message(status));
    return world_fail_at(world, sprite, error);
}

bool world_open(LoadedScene *world, Run *run, const Scene *scene, Error *error) {
    size_t count = scene->entries.count;
    *world = (LoadedScene){.run = run,
                           .scene = scene,
                           .steps = run->settings.steps < 0 ? scene->steps : run->settings.steps,
                           .parts = must_allocate_zeros(count, sizeof(PreparedEntry)),
                           .frame_count = scene->sprites.count};
    for (size_t i = 0; i < count; i++) {
        LoadedSprite *loaded = &world->parts[i].loaded;
        *loaded = loaded_new(run, &scene->entries.items[i].spec);
        if (loaded->cached)
            cache_want(&run->cache, loaded->cached);
    }
    cache_load_wanted(&run->cache, SIZE_MAX);
    for (size_t i = 0; i < count; i++) {
        LoadedSprite *loaded = &world->parts[i].loaded;
        bool ok = loaded_load(loaded, run, error) &&
                  ((world->frame_count += loaded_frame_count(loaded) - 1) <= MAX_SPRITES ||
                   FAIL_TOO_MANY_SPRITES(error));
        if (!ok)
            return fail_in_entry(scene, &scene->entries.items[i], error);
    }
    for (uint32_t i = 0; !scene->holds_unused && i < scene->sprites.count; i++)
        if (!world_prepare(world, i, error))
            return false;
    return true;
}

void world_free(LoadedScene *world) {
    for (size_t i = 0; i < world->scene->entries.count; i++)
        loaded_free(&world->parts[i].loaded);
    free(world->parts);
    free(world->names[0].items);
    free(world->names[1].items);
}

static bool prepare_part(LoadedScene *world, PreparedEntry *part, Error *error) {
    if (!loaded_prepare(&part->loaded, world->run, world->steps, error))
        return false;
    part->empty = part->is_shape = true;
    for (uint32_t frame = 0; frame < loaded_frame_count(&part->loaded); frame++) {
        SpritehitMover mover;
        if (!loaded_place(&part->loaded, frame, &mover, error))
            return false;
        ShExtent box = sh_world_extent(&mover.sprite);
        part->reach = frame ? sh_extent_join(part->reach, box) : box;
        part->empty = part->empty && spritehit_is_empty(&mover.sprite);
        part->is_shape = part->is_shape && sh_is_shape(&mover.sprite);
        world->longest_side =
            sh_most(world->longest_side, sh_most(box.x1 - box.x0, box.y1 - box.y0));
    }
    return part->ready = true;
}

bool world_prepare(LoadedScene *world, uint32_t index, Error *error) {
    const Scene *scene = world->scene;
    const SceneSprite *sprite = &scene->sprites.items[index];
    PreparedEntry *part = &world->parts[sprite->entry];
    if (!part->ready && !prepare_part(world, part, error))
        return fail_in_entry(scene, scene_entry_of(scene, index), error);
    if (sh_extent_within_reach(sh_extent_add(part->reach, sh_extent_at(sprite->offset))))
        return true;
    return world_refuse(world, index, SPRITEHIT_BOX_TOO_FAR, error);
}

/* Nothing here can fail, since the sprite was prepared. */
void world_place(const LoadedScene *world, FrameRef frame, SpritehitMover *mover) {
    Error unused;
    loaded_place(&world_entry(world, frame.sprite)->loaded, frame.frame, mover, &unused);
    spritehit_move(&mover->sprite, world->scene->sprites.items[frame.sprite].offset);
}

void world_place_envelope(const LoadedScene *world, uint32_t sprite, SpritehitMover *mover) {
    const PreparedEntry *part = world_entry(world, sprite);
    ShExtent reach =
        sh_extent_add(part->reach, sh_extent_at(world->scene->sprites.items[sprite].offset));
    SpritehitFigure box = spritehit_rect_figure(reach.x1 - reach.x0, reach.y1 - reach.y0);
    SpritehitPlacement placement = spritehit_default_placement(&box);
    placement.position = (SpritehitVector){reach.x0, reach.y0};
    spritehit_place(&box, &placement, &mover->sprite);
    mover->motion = loaded_motion(&part->loaded);
}

void world_report(LoadedScene *world, FrameRef frame, int side, ReportedSprite *subject) {
    const Scene *scene = world->scene;
    const SceneEntry *entry = scene_entry_of(scene, frame.sprite);
    loaded_describe(&world_entry(world, frame.sprite)->loaded, frame.frame, subject);
    world_place(world, frame, &subject->mover);
    subject->name = scene_sprite_name(scene, frame.sprite, &world->names[side]);
    subject->about = entry->about;
    subject->line = entry->line;
}

static bool fetch_for_overview(void *context, size_t index, ReportedSprite *subject) {
    LoadedScene *world = context;
    Error unused;
    if (!world_prepare(world, (uint32_t)index, &unused))
        return false;
    FrameRef frame = {(uint32_t)index, 0};
    loaded_describe(&world_entry(world, frame.sprite)->loaded, 0, subject);
    world_place(world, frame, &subject->mover);
    return true;
}

void world_show(LoadedScene *world, double time) {
    const Listener *listener = &world->run->listener;
    const Scene *scene = world->scene;
    if (listener->overview)
        listener->overview(listener->context, &(Overview){scene->file, time, scene->sprites.count,
                                                          fetch_for_overview, world});
}
