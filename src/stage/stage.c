#include "stage/stage.h"

#include "base/phrases.h"
#include "stage/selection.h"

#include <string.h>

enum { MANY_CELLS = 8 };

bool stage_fail_at(const Stage *stage, long line, Error *error) {
    if (stage->scene->name)
        error_prefix(error, "level %s", stage->scene->name);
    return stage->scene->file && FAIL_AT(error, stage->scene->file, line);
}

static bool fail_in_entry(const Stage *stage, const SceneEntry *entry, Error *error) {
    size_t length = strlen(entry->where);
    if (stage->scene->file &&
        (strncmp(error->message, entry->where, length) != 0 || error->message[length] != ':'))
        error_prefix(error, "%s", entry->where);
    return stage_fail_at(stage, entry->line, error);
}

static void want_files(Stage *stage, uint32_t index) {
    const SceneEntry *entry = &stage->scene->entries.items[index];
    PreparedEntry *prepared = &stage->entries[index];
    if (prepared->parts)
        return;
    prepared->parts = ARENA_NEW(&stage->arena, LoadedSprite, entry->part_count);
    prepared->frame_count = 1;
    prepared->empty = true;
    for (uint32_t i = 0; i < entry->part_count; i++) {
        prepared->parts[i] = loaded_new(stage->run, &entry->parts[i]);
        if (prepared->parts[i].cached)
            cache_want(&stage->run->cache, prepared->parts[i].cached);
    }
}

static bool load_entry(Stage *stage, uint32_t index, Error *error) {
    const SceneEntry *entry = &stage->scene->entries.items[index];
    PreparedEntry *prepared = &stage->entries[index];
    for (uint32_t i = 0; i < entry->part_count; i++)
        if (!prepared->parts[i].frames && !loaded_load(&prepared->parts[i], stage->run, error))
            return false;
    uint32_t frames = entry->part_count == 1 ? loaded_frame_count(prepared->parts) : 1;
    stage->frame_count += frames - prepared->frame_count;
    prepared->frame_count = frames;
    return stage->frame_count <= MAX_SPRITES || FAIL_TOO_MANY_SPRITES(error);
}

static bool join_parts(Stage *stage, PreparedEntry *prepared, uint32_t count, Error *error) {
    SpritehitSprite *parts = must_allocate_zeros(count, sizeof *parts);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        SpritehitMover mover;
        if ((ok = loaded_place(&prepared->parts[i], 0, &mover, error)))
            parts[i] = mover.sprite;
    }
    prepared->joined = ARENA_NEW(&stage->arena, SpritehitSprite, 1);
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

static bool prepare_entry(Stage *stage, uint32_t index, Error *error) {
    const SceneEntry *entry = &stage->scene->entries.items[index];
    PreparedEntry *prepared = &stage->entries[index];
    bool ok = load_entry(stage, index, error);
    for (uint32_t i = 0; ok && i < entry->part_count; i++)
        ok = loaded_prepare(&prepared->parts[i], stage->run, stage->steps, error);
    if (!ok || (entry->part_count != 1 && !prepared->group &&
                !join_parts(stage, prepared, entry->part_count, error)))
        return false;
    bool empty = true;
    prepared->is_shape = true;
    for (uint32_t frame = 0; frame < prepared->frame_count; frame++) {
        SpritehitMover mover;
        if (!place_frame(prepared, frame, &mover, error))
            return false;
        if (prepared->frame_count == 1 && scene_uses_of(stage->scene, index) >= MANY_CELLS)
            prepared->placed = arena_copy(&stage->arena, &mover, sizeof mover);
        ShExtent box = sh_world_extent(&mover.sprite);
        prepared->extent = frame ? sh_extent_join(prepared->extent, box) : box;
        empty = empty && spritehit_is_empty(&mover.sprite);
        prepared->is_shape = prepared->is_shape && sh_is_shape(&mover.sprite);
        stage->longest_side =
            sh_most(stage->longest_side, sh_most(box.x1 - box.x0, box.y1 - box.y0));
    }
    if (entry->layer &&
        !sh_extent_within_reach(sh_extent_add(prepared->extent, entry->layer->places)))
        return FAIL(error, "%s", spritehit_status_message(SPRITEHIT_BOX_TOO_FAR));
    prepared->empty = empty;
    return prepared->ready = true;
}

bool stage_prepare(Stage *stage, const Indices *entries, Error *error) {
    for (size_t i = 0; i < entries->count; i++)
        want_files(stage, entries->items[i]);
    cache_load_wanted(&stage->run->cache, SIZE_MAX);
    Error ignored;
    for (size_t i = 0; i < entries->count; i++) {
        uint32_t index = entries->items[i];
        if (!stage->entries[index].ready &&
            !prepare_entry(stage, index, error ? error : &ignored) && error)
            return fail_in_entry(stage, &stage->scene->entries.items[index], error);
    }
    return true;
}

bool stage_can_read(Stage *stage, uint32_t entry) {
    PreparedEntry *prepared = &stage->entries[entry];
    Error error;
    if (!prepared->ready && !prepared->is_unreadable &&
        !stage_prepare(stage, &(Indices){&entry, 1, 0}, &error)) {
        prepared->is_unreadable = true;
        LIST_ADD(&stage->unreadable,
                 (Unreadable){entry, arena_string(&stage->arena, error.message)});
    }
    return prepared->ready;
}

void stage_open(Stage *stage, Run *run, const Scene *scene) {
    *stage = (Stage){.run = run,
                     .scene = &stage->own,
                     .own = *scene,
                     .index.scene = scene,
                     .steps = run->settings.steps < 0 ? scene->steps : run->settings.steps,
                     .entries = must_allocate_zeros(scene->entries.count, sizeof(PreparedEntry)),
                     .entry_room = scene->entries.count};
    for (uint32_t i = 0; i < scene->entries.count; i++)
        if (scene->entries.items[i].aspects & ART)
            stage->frame_count += scene_uses_of(scene, i);
}

bool stage_verify(Stage *stage, Error *error) {
    const Scene *scene = stage->scene;
    uint32_t count = (uint32_t)scene->entries.count;
    if (stage->run->world || (scene->places_on_demand && !scene->verifies_all_art))
        return true;
    for (uint32_t i = 0; i < count; i++)
        want_files(stage, i);
    cache_load_wanted(&stage->run->cache, SIZE_MAX);
    for (uint32_t i = 0; i < count; i++)
        if (!load_entry(stage, i, error))
            return fail_in_entry(stage, &scene->entries.items[i], error);
    for (uint32_t i = 0; !scene->places_on_demand && i < count; i++)
        if (!prepare_entry(stage, i, error))
            return fail_in_entry(stage, &scene->entries.items[i], error);
    return true;
}

void stage_add_guest(Stage *stage, StageGuest *guest, void (*release)(StageGuest *guest)) {
    *guest = (StageGuest){release, stage->guests};
    stage->guests = guest;
}

static void *copy_of(const void *items, size_t size) {
    return memcpy(must_allocate(size), items, size);
}

/* Until something is added, the stage shares both lists with the scene as it was read. */
static bool has_own_lists(const Stage *stage) {
    return stage->own.entries.items != stage->index.scene->entries.items;
}

uint32_t stage_add_entry(Stage *stage, SceneEntry entry) {
    Scene *own = &stage->own;
    size_t count = own->entries.count;
    if (!has_own_lists(stage)) {
        own->entries.items = copy_of(own->entries.items, count * sizeof entry);
        own->entries.capacity = count;
        own->things.items = copy_of(own->things.items, own->things.count * sizeof(Thing));
        own->things.capacity = own->things.count;
    }
    LIST_ADD(&own->entries, entry);
    stage->entries =
        list_grow(stage->entries, &stage->entry_room, count + 1, sizeof(PreparedEntry));
    stage->entries[count] = (PreparedEntry){0};
    return (uint32_t)count;
}

uint32_t stage_add_thing(Stage *stage, SceneEntry entry) {
    entry.thing = (uint32_t)stage->own.things.count + 1;
    uint32_t index = stage_add_entry(stage, entry);
    LIST_ADD(&stage->own.things, (Thing){.lead = index, index + 1});
    return index;
}

void stage_free(Stage *stage) {
    for (StageGuest *guest = stage->guests; guest; guest = guest->earlier)
        guest->release(guest);
    table_free(&stage->walks, NULL);
    table_free(&stage->named, NULL);
    for (size_t i = 0; i < stage->scene->entries.count; i++) {
        PreparedEntry *prepared = &stage->entries[i];
        if (prepared->parts && stage->scene->entries.items[i].part_count)
            loaded_free(prepared->parts);
        spritehit_group_free(prepared->group);
    }
    if (has_own_lists(stage)) {
        free(stage->own.entries.items);
        free(stage->own.things.items);
    }
    free(stage->entries);
    free(stage->unreadable.items);
    stage_forget_selections(stage);
    table_free(&stage->derived, NULL);
    terms_forget(&stage->index);
    label_index_free(&stage->index);
    arena_free(&stage->arena);
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < COUNT_OF(stage->names[side]); i++)
            free(stage->names[side][i].items);
}

bool stage_is_plural(const Stage *stage, SpriteId id) {
    const PreparedEntry *prepared = stage_entry(stage, id);
    return !prepared->joined && prepared->parts->frames && prepared->parts->frames->choice.plural;
}

bool stage_is_blank(const Stage *stage, FrameRef frame) {
    const PreparedEntry *prepared = stage_entry(stage, frame.sprite);
    return prepared->empty ||
           (prepared->frame_count > 1 && loaded_is_blank(prepared->parts, frame.frame));
}

/* Placing cannot fail here, since it succeeded when the sprite was prepared. */
void stage_place(const Stage *stage, FrameRef frame, SpritehitMover *mover) {
    Error unused;
    const PreparedEntry *prepared = stage_entry(stage, frame.sprite);
    if (prepared->placed)
        *mover = *prepared->placed;
    else
        place_frame(prepared, frame.frame, mover, &unused);
    spritehit_move(&mover->sprite, stage_offset(stage, frame.sprite));
}

void stage_suit(const Stage *stage, SpriteId id, SpriteId other, SpritehitMover *mover) {
    const SpritehitSprite *form = scene_entry_of(stage->scene, id)->when_sampled;
    if (!form || !scene_entry_of(stage->scene, other)->is_sampled)
        return;
    SpritehitVector move = sh_minus(sh_extent_centre(sh_world_extent(&mover->sprite)),
                                    sh_extent_centre(stage_extent(stage, id)));
    mover->sprite = *form;
    spritehit_move(&mover->sprite, move);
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

void stage_place_envelope(const Stage *stage, SpriteId id, SpritehitMover *mover) {
    const PreparedEntry *prepared = stage_entry(stage, id);
    *mover = envelope_of(stage_extent(stage, id));
    if (prepared->ready && !prepared->joined)
        loaded_set_motion(prepared->parts, mover);
}

SpritehitGroup *stage_join(const Stage *stage, const SpriteId *ids, size_t count,
                           SpritehitMover *mover) {
    if (count == 1) {
        stage_place(stage, (FrameRef){ids[0], 0}, mover);
        return NULL;
    }
    SpritehitSprite *parts = must_allocate(count * sizeof *parts);
    for (size_t i = 0; i < count; i++) {
        stage_place(stage, (FrameRef){ids[i], 0}, mover);
        parts[i] = mover->sprite;
    }
    mover->motion = spritehit_default_motion();
    SpritehitGroup *group = spritehit_group_new(parts, count, &mover->sprite);
    if (!group)
        out_of_memory();
    free(parts);
    return group;
}

void stage_report(Stage *stage, FrameRef frame, uint32_t thing, int side, ReportedSprite *sprite) {
    const Scene *scene = stage->scene;
    const SceneEntry *entry = scene_entry_of(scene, frame.sprite);
    const PreparedEntry *prepared = stage_entry(stage, frame.sprite);
    Bytes *names = stage->names[side];
    thing = thing ? thing : entry->thing;
    const SceneEntry *lead = scene_lead(scene, thing);
    *sprite = (ReportedSprite){0};
    if (!prepared->joined)
        loaded_describe(prepared->parts, frame.frame, sprite);
    stage_place(stage, frame, &sprite->mover);
    sprite->name = scene_sprite_name(scene, frame.sprite, true, &names[0]);
    sprite->about = entry->about;
    sprite->line = entry->line;
    sprite->title = lead->title;
    sprite->found_at = lead->found_at;
    if (scene->file)
        sprite->thing = scene_thing_name(scene, thing, frame.sprite, &names[1]);
    const Cell *cell = scene_cell_of(scene, frame.sprite);
    if (!cell)
        return;
    sprite->layer = entry->layer->name;
    say_between(say_anew(&names[2]), "layer '", sprite->layer, "'");
    say_format(&names[2], ", cell %d,%d", cell->column, cell->row);
    sprite->found_at = names[2].items;
}

uint64_t stage_claim_load_ns(const Stage *stage, SpriteId id) {
    uint64_t load_ns = 0;
    for (uint32_t i = 0; i < scene_entry_of(stage->scene, id)->part_count; i++)
        load_ns += loaded_claim_load_ns(&stage_entry(stage, id)->parts[i]);
    return load_ns;
}
