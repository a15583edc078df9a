#include "scene/loaded_scene.h"

#include "record/phrases.h"

#include <string.h>

bool world_fail_at(const LoadedScene *world, long line, Error *error) {
    if (world->scene->name)
        error_prefix(error, "level %s", world->scene->name);
    return world->scene->file && FAIL_AT(error, world->scene->file, line);
}

static bool fail_in_entry(const LoadedScene *world, const SceneEntry *entry, Error *error) {
    size_t length = strlen(entry->where);
    if (world->scene->file &&
        (strncmp(error->message, entry->where, length) != 0 || error->message[length] != ':'))
        error_prefix(error, "%s", entry->where);
    return world_fail_at(world, entry->line, error);
}

static void want_files(LoadedScene *world, uint32_t index) {
    const SceneEntry *entry = &world->scene->entries.items[index];
    PreparedEntry *prepared = &world->entries[index];
    if (prepared->parts)
        return;
    prepared->parts = ARENA_NEW(&world->arena, LoadedSprite, entry->part_count);
    prepared->frame_count = 1;
    prepared->empty = true;
    for (uint32_t i = 0; i < entry->part_count; i++) {
        prepared->parts[i] = loaded_new(world->run, &entry->parts[i]);
        if (prepared->parts[i].cached)
            cache_want(&world->run->cache, prepared->parts[i].cached);
    }
}

static bool load_entry(LoadedScene *world, uint32_t index, Error *error) {
    const SceneEntry *entry = &world->scene->entries.items[index];
    PreparedEntry *prepared = &world->entries[index];
    for (uint32_t i = 0; i < entry->part_count; i++)
        if (!prepared->parts[i].frames && !loaded_load(&prepared->parts[i], world->run, error))
            return false;
    uint32_t frames = entry->part_count == 1 ? loaded_frame_count(prepared->parts) : 1;
    world->frame_count += frames - prepared->frame_count;
    prepared->frame_count = frames;
    return world->frame_count <= MAX_SPRITES || FAIL_TOO_MANY_SPRITES(error);
}

static bool join_parts(LoadedScene *world, PreparedEntry *prepared, uint32_t count, Error *error) {
    SpritehitSprite *parts = must_allocate_zeros(count, sizeof *parts);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        SpritehitMover mover;
        if ((ok = loaded_place(&prepared->parts[i], 0, &mover, error)))
            parts[i] = mover.sprite;
    }
    prepared->joined = ARENA_NEW(&world->arena, SpritehitSprite, 1);
    ok = ok && (prepared->group ||
                (prepared->group = spritehit_group_new(parts, count, prepared->joined)) ||
                FAIL_NO_MEMORY(error));
    free(parts);
    return ok;
}

static bool place_frame(const PreparedEntry *prepared, uint32_t frame, SpritehitMover *mover,
                        Error *error) {
    if (!prepared->joined)
        return loaded_place(prepared->parts, frame, mover, error);
    *mover = (SpritehitMover){*prepared->joined, spritehit_default_motion()};
    return true;
}

static bool prepare_entry(LoadedScene *world, uint32_t index, Error *error) {
    const SceneEntry *entry = &world->scene->entries.items[index];
    PreparedEntry *prepared = &world->entries[index];
    bool ok = load_entry(world, index, error);
    for (uint32_t i = 0; ok && i < entry->part_count; i++)
        ok = loaded_prepare(&prepared->parts[i], world->run, world->steps, error);
    if (!ok || (entry->part_count != 1 && !prepared->group &&
                !join_parts(world, prepared, entry->part_count, error)))
        return false;
    bool empty = prepared->is_shape = true;
    for (uint32_t frame = 0; frame < prepared->frame_count; frame++) {
        SpritehitMover mover;
        if (!place_frame(prepared, frame, &mover, error))
            return false;
        ShExtent box = sh_world_extent(&mover.sprite);
        prepared->reach = frame ? sh_extent_join(prepared->reach, box) : box;
        empty = empty && spritehit_is_empty(&mover.sprite);
        prepared->is_shape = prepared->is_shape && sh_is_shape(&mover.sprite);
        world->longest_side =
            sh_most(world->longest_side, sh_most(box.x1 - box.x0, box.y1 - box.y0));
    }
    if (entry->layer &&
        !sh_extent_within_reach(sh_extent_add(prepared->reach, entry->layer->places)))
        return FAIL(error, "%s", spritehit_status_message(SPRITEHIT_BOX_TOO_FAR));
    prepared->empty = empty;
    return prepared->ready = true;
}

bool world_prepare(LoadedScene *world, const Indices *entries, Error *error) {
    for (size_t i = 0; i < entries->count; i++)
        want_files(world, entries->items[i]);
    cache_load_wanted(&world->run->cache, SIZE_MAX);
    Error ignored;
    for (size_t i = 0; i < entries->count; i++) {
        uint32_t index = entries->items[i];
        if (!world->entries[index].ready &&
            !prepare_entry(world, index, error ? error : &ignored) && error)
            return fail_in_entry(world, &world->scene->entries.items[index], error);
    }
    return true;
}

bool world_open(LoadedScene *world, Run *run, const Scene *scene, Error *error) {
    uint32_t count = (uint32_t)scene->entries.count;
    *world = (LoadedScene){.run = run,
                           .scene = scene,
                           .steps = run->settings.steps < 0 ? scene->steps : run->settings.steps,
                           .entries = must_allocate_zeros(count, sizeof(PreparedEntry))};
    bool opens = !scene->holds_unused || scene->opens_unused;
    for (uint32_t i = 0; i < count; i++) {
        const SceneEntry *entry = &scene->entries.items[i];
        if (entry->aspects & ART && !entry->is_vacancy)
            world->frame_count +=
                entry->layer ? entry->layer->uses[i - entry->layer->first_entry] : 1;
        if (opens)
            want_files(world, i);
    }
    cache_load_wanted(&run->cache, SIZE_MAX);
    for (uint32_t i = 0; opens && i < count; i++)
        if (!load_entry(world, i, error))
            return fail_in_entry(world, &scene->entries.items[i], error);
    for (uint32_t i = 0; !scene->holds_unused && i < count; i++)
        if (!prepare_entry(world, i, error))
            return fail_in_entry(world, &scene->entries.items[i], error);
    return true;
}

void world_free(LoadedScene *world) {
    for (size_t i = 0; i < world->scene->entries.count; i++) {
        PreparedEntry *prepared = &world->entries[i];
        if (prepared->parts && world->scene->entries.items[i].part_count)
            loaded_free(prepared->parts);
        spritehit_group_free(prepared->group);
    }
    free(world->entries);
    arena_free(&world->arena);
    for (int i = 0; i < 4; i++)
        free(world->names[i / 2][i % 2].items);
}

bool world_is_plural(const LoadedScene *world, SpriteId id) {
    const PreparedEntry *prepared = world_entry(world, id);
    return !prepared->joined && prepared->parts->frames && prepared->parts->frames->choice.plural;
}

bool world_is_blank(const LoadedScene *world, FrameRef frame) {
    const PreparedEntry *prepared = world_entry(world, frame.sprite);
    return prepared->empty ||
           (prepared->frame_count > 1 && loaded_is_blank(prepared->parts, frame.frame));
}

/* Nothing here can fail, since the sprite was prepared. */
void world_place(const LoadedScene *world, FrameRef frame, SpritehitMover *mover) {
    Error unused;
    place_frame(world_entry(world, frame.sprite), frame.frame, mover, &unused);
    spritehit_move(&mover->sprite, world_offset(world, frame.sprite));
}

SpritehitMover envelope_of(ShExtent extent) {
    SpritehitMover mover = {.motion = spritehit_default_motion()};
    SpritehitFigure box =
        spritehit_rect_figure(sh_least(extent.x1 - extent.x0, 2.0 * SPRITEHIT_MAX_REACH),
                              sh_least(extent.y1 - extent.y0, 2.0 * SPRITEHIT_MAX_REACH));
    SpritehitPlacement placement = spritehit_default_placement(&box);
    placement.origin = (SpritehitVector){0.5, 0.5};
    spritehit_place(&box, &placement, &mover.sprite);
    spritehit_move(&mover.sprite, sh_extent_centre(extent));
    return mover;
}

void world_place_envelope(const LoadedScene *world, SpriteId id, SpritehitMover *mover) {
    const PreparedEntry *prepared = world_entry(world, id);
    *mover = envelope_of(world_extent(world, id));
    if (prepared->ready && !prepared->joined)
        mover->motion = loaded_motion(prepared->parts);
}

SpritehitGroup *world_join(const LoadedScene *world, const SpriteId *cells, size_t count,
                           SpritehitMover *mover) {
    if (count == 1) {
        world_place(world, (FrameRef){cells[0], 0}, mover);
        return NULL;
    }
    SpritehitSprite *parts = must_allocate(count * sizeof *parts);
    for (size_t i = 0; i < count; i++) {
        world_place(world, (FrameRef){cells[i], 0}, mover);
        parts[i] = mover->sprite;
    }
    mover->motion = spritehit_default_motion();
    SpritehitGroup *group = spritehit_group_new(parts, count, &mover->sprite);
    if (!group)
        out_of_memory();
    free(parts);
    return group;
}

void world_report(LoadedScene *world, FrameRef frame, int side, ReportedSprite *sprite) {
    const SceneEntry *entry = scene_entry_of(world->scene, frame.sprite);
    const PreparedEntry *prepared = world_entry(world, frame.sprite);
    *sprite = (ReportedSprite){0};
    if (!prepared->joined)
        loaded_describe(prepared->parts, frame.frame, sprite);
    world_place(world, frame, &sprite->mover);
    sprite->name = scene_sprite_name(world->scene, frame.sprite, true, &world->names[side][0]);
    sprite->about = entry->about;
    sprite->line = entry->line;
    sprite->title = entry->title;
    sprite->found_at = entry->found_at;
    if (!entry->layer)
        return;
    const Cell *cell = &entry->layer->cells.items[(uint32_t)frame.sprite];
    Bytes *text = say_anew(&world->names[side][1]);
    sprite->layer = entry->layer->name;
    if (!world->run->settings.illustrates)
        return;
    say_between(text, "layer '", sprite->layer, "'");
    say_format(text, ", cell %d,%d", cell->column, cell->row);
    sprite->found_at = text->items;
}

uint64_t world_claim_load_ns(const LoadedScene *world, SpriteId id) {
    uint64_t load_ns = 0;
    for (uint32_t i = 0; i < scene_entry_of(world->scene, id)->part_count; i++)
        load_ns += loaded_claim_load_ns(&world_entry(world, id)->parts[i]);
    return load_ns;
}
