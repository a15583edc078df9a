#include "finding/merging.h"

#include "base/path.h"

/* Mistakes that turn out to be one are joined under the earliest. */
typedef struct Mistake {
    size_t index; /* of its finding in the list */
    struct Mistake *joined_to;
} Mistake;

static Mistake *next_mistake(Findings *findings) {
    return arena_copy(&findings->merging.arena, &(Mistake){findings->list.count, NULL},
                      sizeof(Mistake));
}

/* What is to be mended, as in "tile walls/5" or "coin.tscn/Shape". NULL if that is the thing
 * itself. */
static const char *model_of(const Scene *scene, const Subject *subject, Arena *arena) {
    const Thing *thing = scene_thing(scene, subject->thing);
    const SceneEntry *lead = scene_lead(scene, subject->thing);
    const SceneEntry *part = scene_entry_of(scene, subject->frame.sprite);
    size_t length = strlen(lead->name);
    const char *within = strncmp(part->name, lead->name, length) ? "" : part->name + length;
    if (thing->saved_in && !thing->model)
        return arena_format(arena, "%s%s", thing->saved_in, within);
    if (thing->model)
        return arena_format(arena, "%s%s", path_base_name(thing->model), within);
    const char *tile = scene_find_label(scene, lead->labels, LABEL_TILE);
    if (tile)
        return arena_format(arena, "tile %s%s", tile, within);
    return part->layer ? part->where : NULL;
}

static bool merge_by_model(Findings *findings, const Scene *scene, Finding *draft) {
    Merging *merging = &findings->merging;
    Record *record = &draft->record;
    record->count = 1;
    record->model = model_of(scene, &draft->sides[0], &merging->arena);
    if (!record->model)
        return false;
    const char *key = arena_format(&merging->arena, "%s %s", record->kind->name, record->model);
    void **slot = table_slot(&merging->by_key, key, strlen(key));
    const Mistake *earlier = *slot;
    if (earlier)
        findings->list.items[earlier->index]->record.count++;
    else
        *slot = next_mistake(findings);
    return earlier;
}

/* Cells of different layers are neighbours if the layers have the same grid. */
typedef struct PlaceKey {
    uintptr_t kind, severity;
    SpritehitMatrix grid;
    int64_t column, row;
} PlaceKey;

static Mistake *earliest_of(Mistake *mistake) {
    while (mistake->joined_to) {
        if (mistake->joined_to->joined_to)
            mistake->joined_to = mistake->joined_to->joined_to;
        mistake = mistake->joined_to;
    }
    return mistake;
}

/* Cells come row by row, so most only lengthen the last rectangle. */
static void add_cells(Finding *group, SpritehitRect cells) {
    SpritehitRect *last = &group->cells.items[group->cells.count - 1];
    if (last->y == cells.y && last->h == cells.h && cells.x >= last->x &&
        cells.x <= last->x + last->w)
        *last = sh_rect_join(*last, cells);
    else
        LIST_ADD(&group->cells, cells);
}

static void absorb(Finding *group, const Finding *more) {
    for (size_t i = 0; i < more->cells.count; i++)
        add_cells(group, more->cells.items[i]);
    if (group->cells.count && !more->cells.count)
        add_cells(group, more->record.area);
    assert(group->record.kind == more->record.kind);
    group->record.count += more->record.count;
    group->record.area = sh_rect_join(group->record.area, more->record.area);
    if (group->record.kind == &PAIR_RECORD) {
        group->pair.encounter.result.pixels += more->pair.encounter.result.pixels;
        group->pair.encounter.result.outside += more->pair.encounter.result.outside;
        return;
    }
    group->fault.measures[MEASURE_PIXELS] += more->fault.measures[MEASURE_PIXELS];
    if (group->fault.details[0].field == FIELD_OUTSIDE)
        group->fault.details[0].value.whole = (int64_t)group->fault.measures[MEASURE_PIXELS];
}

static Mistake *join(Findings *findings, Mistake *one, Mistake *other) {
    if (!one || one == other)
        return other;
    Mistake *earlier = one->index < other->index ? one : other;
    Mistake *later = earlier == one ? other : one;
    Finding **items = findings->list.items;
    /* The longer list of cells is kept, so that no cell is copied again and again. */
    if (items[later->index]->cells.count > items[earlier->index]->cells.count) {
        Finding kept = *items[earlier->index];
        items[earlier->index]->cells = items[later->index]->cells;
        items[later->index]->cells = kept.cells;
    }
    absorb(items[earlier->index], items[later->index]);
    finding_free(items[later->index]);
    items[later->index] = NULL;
    return later->joined_to = earlier;
}

static bool merge_by_place(Findings *findings, const Stage *stage, Finding *draft) {
    Merging *merging = &findings->merging;
    SpriteId id = draft->sides[0].frame.sprite;
    const Cell *cell = scene_cell_of(stage->scene, id);
    PlaceKey key = {(uintptr_t)draft->record.kind, draft->record.severity,
                    scene_layer_of(stage->scene, id)->lattice.to_world, cell->column, cell->row};
    /* One cell may collide with several things. */
    draft->record.count = !merging->by_key.count || id != merging->last_cell;
    draft->record.area = area_round(stage_extent(stage, id));
    merging->last_cell = id;
    Mistake *group = NULL;
    for (int i = 0; i < 9; i++) {
        PlaceKey near = {key.kind, key.severity, key.grid, key.column + i % 3 - 1,
                         key.row + i / 3 - 1};
        Mistake *other = table_get(&merging->by_key, &near, sizeof near);
        if (other)
            group = join(findings, group, earliest_of(other));
    }
    if (group)
        absorb(findings->list.items[group->index], draft);
    *table_slot(&merging->by_key, &key, sizeof key) = group ? group : next_mistake(findings);
    return group;
}

/* The earlier finding stands for the draft, unless it is only a warning and the draft an error in
 * its own right. */
static bool merge_by_text(Findings *findings, Stage *stage, Finding *draft) {
    void **slot =
        table_slot(&findings->merging.by_text, draft->fault.mistake, strlen(draft->fault.mistake));
    const Mistake *mistake = *slot;
    Finding **earlier = mistake ? &findings->list.items[mistake->index] : NULL;
    /* Where findings are only counted, each thing that breaks a check counts, but for one check
     * only. */
    if (earlier && findings->are_only_counted && (*earlier)->rule == findings->rule)
        return false;
    if (earlier && ((*earlier)->record.severity <= draft->record.severity ||
                    (draft->fault.is_a_consequence && (*earlier)->rule != findings->rule))) {
        Record *record = &(*earlier)->record;
        bool is_another_thing = (*earlier)->rule == findings->rule &&
                                (*earlier)->sides[0].thing != draft->sides[0].thing;
        if (is_another_thing)
            record->count = (record->count ? record->count : 1) + 1;
        /* A baseline must know the room that is cut off, as well as the things in it. */
        if ((is_another_thing || draft->record.area.w) && !findings->are_only_counted) {
            Record *member = &finding_new(draft, stage)->record;
            member->also = record->also;
            record->also = member;
        }
        return true;
    }
    if (earlier) {
        finding_free(*earlier);
        *earlier = NULL;
    }
    *slot = next_mistake(findings);
    return false;
}

bool merge_into_earlier(Findings *findings, Stage *stage, Finding *draft) {
    const Subject *subject = &draft->sides[0];
    bool is_a_cell = subject->thing && scene_layer_of(stage->scene, subject->frame.sprite);
    if (as_fault(&draft->record) && draft->fault.mistake && !is_a_cell)
        return merge_by_text(findings, stage, draft);
    if (!subject->thing)
        return false;
    if (findings->merging.by_model && !findings->are_only_counted)
        return merge_by_model(findings, stage->scene, draft);
    return findings->merging.by_place && is_a_cell && merge_by_place(findings, stage, draft);
}
