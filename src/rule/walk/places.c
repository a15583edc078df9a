#include "rule/walk/places.h"

#include "core/walk/cover.h"
#include "rule/body.h"
#include "stage/derive.h"

void walk_fail(const RuleCheck *check, SpritehitStatus status) {
    Error error;
    error_set(&error, "%.400s: %s", check->rule->where, spritehit_status_message(status));
    stage_fail_at(check->stage, 0, &error);
    rule_check_add_error(check, &error);
}

/* A sprite is in the way wherever one of its frames is. */
static void add_frames_of(ShContacts *contacts, const Stage *stage, SpriteId id) {
    for (uint32_t frame = 0; frame < stage_entry(stage, id)->frame_count; frame++) {
        SpritehitMover mover;
        stage_place(stage, (FrameRef){id, frame}, &mover);
        sh_contacts_add(contacts, &mover.sprite);
    }
}

/* What one entry of a layer has been found to be, at the fraction of a pixel of its last cell. */
typedef struct Look {
    bool is_known, is_wholly_selected;
    const ShPattern *pattern;
    SpritehitVector fraction;
} Look;

static void add_layer(ShContacts *contacts, const Stage *stage, const Selection *selection,
                      const TileLayer *layer) {
    Look *looks = must_allocate_zeros(layer->entry_count, sizeof *looks);
    for (uint32_t i = 0; i < layer->cells.count && !contacts->stamps.status; i++) {
        const Cell *cell = &layer->cells.items[i];
        uint32_t entry = cell->entry + layer->entry_shift;
        Look *look = &looks[entry - layer->first_entry];
        if (!look->is_known)
            *look = (Look){true, indices_have(&selection->set.entries, entry), .pattern = NULL};
        if (!look->is_wholly_selected && !sprite_ids_have(&selection->set.cells, cell_id(layer, i)))
            continue;
        SpritehitVector at = cell_position(layer, cell);
        SpritehitVector whole = {floor(at.x), floor(at.y)};
        SpritehitVector fraction = sh_minus(at, whole);
        if (!look->pattern || look->fraction.x != fraction.x || look->fraction.y != fraction.y) {
            SpritehitMover mover;
            stage_place(stage, (FrameRef){cell_id(layer, i), 0}, &mover);
            spritehit_move(&mover.sprite, sh_times(whole, -1));
            look->pattern = sh_contacts_learn(contacts, &mover.sprite);
            look->fraction = fraction;
        }
        sh_contacts_add_copy(contacts, look->pattern,
                             (SpritehitPixel){(int64_t)whole.x, (int64_t)whole.y});
    }
    free(looks);
}

/* `left_out` holds the entries of the loose sprites that do not count, sorted. */
static SpritehitStatus find_contacts(const Walk *walk, const Stage *stage,
                                     const Selection *selection, const Indices *left_out,
                                     ShArea *places) {
    ShContacts contacts = {&walk->body, .clip = walk->range};
    for (size_t i = 0; i < selection->layers.count; i++)
        add_layer(&contacts, stage, selection, selection->layers.items[i].layer);
    for (size_t i = 0; i < selection->loose.count; i++)
        if (!indices_have(left_out, selection->loose.items[i]))
            add_frames_of(&contacts, stage, loose_id(selection->loose.items[i]));
    return sh_contacts_finish(&contacts, places);
}

SpritehitStatus walk_contacts(const Walk *walk, const Stage *stage, const Selection *selection,
                              ShArea *places) {
    return find_contacts(walk, stage, selection, &(Indices){0}, places);
}

SpritehitStatus walk_contacts_of(const Walk *walk, const Stage *stage, const SpriteIds *sprites,
                                 ShArea *places) {
    ShContacts contacts = {&walk->body, .clip = sh_rect_grow((SpritehitRect){0, 0, 1, 1}, 1 << 28)};
    for (size_t i = 0; i < sprites->count; i++)
        add_frames_of(&contacts, stage, sprites->items[i]);
    return sh_contacts_finish(&contacts, places);
}

SpritehitStatus walk_touches(const ShArea *places, const ShArea *contacts, bool *touches) {
    ShStamps stamps = {0};
    ShArea near = {0};
    sh_stamps_add_with_sides(&stamps, contacts);
    SpritehitStatus status =
        sh_stamps_unite(&stamps, sh_rect_grow(sh_area_bounds(contacts), 1), &near);
    *touches = sh_areas_meet(places, &near);
    sh_area_free(&near);
    return status;
}

/* Where a stand-in would be placed on the start: a sprite covers the pixels whose centres it holds.
 */
static SpritehitRect place_on_anchor(const Body *start) {
    const Stage *stage = start->search.stage;
    SpritehitVector at = sh_plus(scene_thing(stage->scene, body_subject(start).thing)->anchor,
                                 stage_offset(stage, start->parts.items[0]));
    return (SpritehitRect){(int64_t)ceil(at.x - 0.5), (int64_t)ceil(at.y - 0.5), 1, 1};
}

/* A player whose origin is at its feet cannot overlap a start that lies exactly on the floor. */
static SpritehitStatus add_start(Walk *walk, const Body *start, ShStamps *starts) {
    const SpritehitRect as_it_is = {0, 0, 1, 1};
    ShArea contacts = {0};
    SpritehitStatus status = walk_contacts_of(walk, start->search.stage, &start->parts, &contacts);
    sh_stamps_add_sums(starts, &contacts, as_it_is);
    if (!status && !sh_areas_meet(&walk->regions.area, &contacts)) {
        SpritehitRect anchor = place_on_anchor(start);
        if (sh_area_find(&walk->regions.area, anchor.x, anchor.y, &(uint32_t){0}))
            sh_stamps_add(starts, anchor, NULL);
        else
            LIST_ADD(&walk->cramped, start->parts.items[0]);
    }
    sh_area_free(&contacts);
    return status;
}

static SpritehitStatus find_starts(Walk *walk, const RuleCheck *check) {
    RuleCheck of_starts = *check;
    of_starts.a = check->from;
    ShStamps starts = {0};
    SpriteId id;
    for (SelectionCursor cursor = {0};
         !starts.status && selection_next(check->from, check->stage->scene, &cursor, &id);) {
        Body start = body_of(&(Search){&of_starts, check->stage, .a = {id, 0}}, check->question);
        SpritehitStatus status =
            body_starts_here(&start) ? add_start(walk, &start, &starts) : SPRITEHIT_OK;
        starts.status = starts.status ? starts.status : status;
        body_free(&start);
    }
    return sh_stamps_unite(&starts, walk->range, &walk->on_starts);
}

/* A thing of `from` is never a wall, or a player who is saved in the level would be in the way of
 * the body. */
static SpritehitStatus find_blocked(Walk *walk, const RuleCheck *check) {
    const Scene *scene = check->stage->scene;
    const Selection *walls = check->b;
    SpriteIds parts = {0};
    for (size_t i = 0; i < check->from->loose.count; i++)
        selection_add_parts(walls, scene, check->from, loose_id(check->from->loose.items[i]),
                            &parts);
    Indices starts = {0};
    for (size_t i = 0; i < parts.count; i++)
        LIST_ADD(&starts, scene_entry_index(scene, parts.items[i]));
    indices_sort(&starts);
    SpritehitStatus status = find_contacts(walk, check->stage, walls, &starts, &walk->blocked);
    free(parts.items);
    free(starts.items);
    return status;
}

/* The stand-in has been verified, so it can be loaded. All its frames together are the body. */
static SpritehitStatus draw_body(Run *run, const StandIn *as, ShArea *body) {
    ShStamps stamps = {0};
    Error unused;
    SpritehitRect all = {0};
    for (uint32_t i = 0; i < as->part_count; i++) {
        LoadedSprite loaded = loaded_new(run, &as->parts[i]);
        bool ok = loaded_load(&loaded, run, &unused) && loaded_prepare(&loaded, run, 0, &unused);
        SpritehitMover mover;
        for (uint32_t frame = 0; ok && !stamps.status && frame < loaded_frame_count(&loaded) &&
                                 loaded_place(&loaded, frame, &mover, &unused);
             frame++) {
            ShArea pixels = {0};
            all = sh_rect_join(all, spritehit_bounds(&mover.sprite));
            stamps.status = sh_area_of_sprite(&pixels, &mover.sprite, all, false);
            sh_stamps_add_sums(&stamps, &pixels, (SpritehitRect){0, 0, 1, 1});
            sh_area_free(&pixels);
        }
        loaded_free(&loaded);
    }
    return sh_stamps_unite(&stamps, all, body);
}

/* Where the level has no rectangle of its own, its sky is open by one body all round. */
static SpritehitMover open_bounds(const RuleCheck *check, SpritehitRect body) {
    ShExtent box = sh_extent_join(check->a->finite_extent, check->from->finite_extent);
    uint32_t entry;
    if (stage_bounds(check->stage, &entry) &&
        stage_prepare(check->stage, &(Indices){&entry, 1, 0}, NULL))
        box = sh_extent_join(box, check->stage->entries[entry].extent);
    SpritehitRect pixels = box.x0 <= box.x1 ? area_round(box) : (SpritehitRect){0};
    return envelope_of(sh_extent_of((SpritehitRect){pixels.x - body.w, pixels.y - body.h,
                                                    pixels.w + 2 * body.w, pixels.h + 2 * body.h}));
}

static SpritehitSprite bounds_of(const RuleCheck *check, SpritehitRect body) {
    const Scene *scene = check->stage->scene;
    SpritehitMover mover;
    if (!stage_own_bounds(check->stage, &(ShExtent){0}))
        return open_bounds(check, body).sprite;
    stage_place(check->stage, (FrameRef){loose_id(scene_thing(scene, scene->bounds)->lead), 0},
                &mover);
    return mover.sprite;
}

typedef struct Marking {
    const SpritehitRegions *regions;
    bool *marks; /* for each region */
} Marking;

static void mark_region(void *context, uint32_t span, SpritehitRect shared) {
    const Marking *marking = context;
    (void)shared;
    marking->marks[marking->regions->of_span[span]] = true;
}

bool *regions_holding(Stage *stage, const SpritehitRegions *regions, const ShArea *places) {
    Marking marking = {regions, ARENA_NEW(&stage->arena, bool, regions->count)};
    sh_area_visit_shared(&regions->area, places, mark_region, &marking);
    return marking.marks;
}

typedef struct Census {
    const SpritehitRegions *regions;
    int64_t *places; /* of each region */
} Census;

static void count_places(void *context, uint32_t span, SpritehitRect shared) {
    const Census *census = context;
    census->places[census->regions->of_span[span]] += sh_rect_area(shared);
}

bool *regions_with_a_start(const RuleCheck *check, const Walk *walk,
                           const SpritehitRegions *regions) {
    bool *starts = regions_holding(check->stage, regions, &walk->on_starts);
    if (check->from->count || !regions->count)
        return starts;
    Census census = {regions, must_allocate_zeros(regions->count, sizeof(int64_t))};
    sh_area_visit_shared(&regions->area, &walk->in_bounds, count_places, &census);
    uint32_t largest = 0;
    for (uint32_t i = 1; i < regions->count; i++)
        if (census.places[i] > census.places[largest])
            largest = i;
    starts[largest] = true;
    free(census.places);
    return starts;
}

SpritehitStatus walk_find_reached(Walk *walk) {
    if (walk->knows_reached)
        return SPRITEHIT_OK;
    walk->knows_reached = true;
    return sh_regions_area(&walk->regions, walk->is_reached, &walk->reached);
}

static void free_walk(StageGuest *guest) {
    Walk *walk = (Walk *)guest;
    sh_area_free(&walk->body);
    sh_area_free(&walk->in_bounds);
    sh_area_free(&walk->blocked);
    sh_area_free(&walk->on_starts);
    free(walk->cramped.items);
    sh_area_free(&walk->reached);
    sh_regions_clear(&walk->regions);
}

static SpritehitStatus take_walk(Walk *walk, const RuleCheck *check,
                                 const SpritehitSprite *bounds) {
    SpritehitStatus status = sh_places_inside(&walk->in_bounds, &walk->body, bounds);
    if (!status)
        status = find_blocked(walk, check);
    if (!status)
        status = sh_area_without(&walk->regions.area, &walk->in_bounds, &walk->blocked);
    if (!status)
        status = sh_regions_find(&walk->regions, false);
    if (!status)
        status = find_starts(walk, check);
    if (!status)
        walk->is_reached = regions_with_a_start(check, walk, &walk->regions);
    return status;
}

static void add_names(Bytes *key, Names names) {
    bytes_append(key, &names.count, sizeof names.count);
    for (size_t i = 0; i < names.count; i++)
        bytes_append(key, names.items[i], strlen(names.items[i]) + 1);
}

static void **slot_of(const RuleCheck *check, const Walk *walk, const SpritehitSprite *bounds) {
    Bytes key = {0};
    add_names(&key, check->rule->b);
    add_names(&key, check->rule->from);
    bytes_append(&key, (SpritehitRect[]){walk->range, bounds->box}, 2 * sizeof(SpritehitRect));
    bytes_append(&key, walk->body.stripes, walk->body.stripe_count * sizeof(ShStripe));
    bytes_append(&key, walk->body.spans, walk->body.span_count * sizeof(ShSpan));
    void **slot = table_slot(&check->stage->walks, key.items, key.count);
    free(key.items);
    return slot;
}

static void fail_without_body(const RuleCheck *check) {
    Error error;
    error_set(&error, "%.400s: the body %.400s covers no pixel, so it cannot walk",
              check->rule->where, check->rule->as->label);
    rule_check_add_error(check, &error);
}

Walk *walk_for(RuleCheck *check, bool beyond_bounds) {
    Stage *stage = check->stage;
    Walk *walk = ARENA_NEW(&stage->arena, Walk, 1);
    stage_add_guest(stage, &walk->guest, free_walk);
    SpritehitStatus status = draw_body(stage->run, check->rule->as, &walk->body);
    if (status)
        walk_fail(check, status);
    else if (!walk->body.span_count)
        fail_without_body(check);
    if (status || !walk->body.span_count)
        return NULL;
    walk->body_box = sh_area_bounds(&walk->body);
    SpritehitSprite bounds = bounds_of(check, walk->body_box);
    ShExtent matters = sh_world_extent(&bounds);
    if (beyond_bounds)
        matters = sh_extent_join(
            matters, sh_extent_join(check->a->finite_extent, check->from->finite_extent));
    walk->range = sh_rect_grow(
        sh_swept_rect(sh_reached_pixels(matters), sh_mirrored_rect(walk->body_box)), 2);
    void **known = slot_of(check, walk, &bounds);
    if (*known)
        return *known;
    status = take_walk(walk, check, &bounds);
    if (status)
        walk_fail(check, status);
    else
        *known = walk;
    return *known;
}
