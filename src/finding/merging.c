#include "finding/merging.h"

#include "base/path.h"
#include "record/pair.h"

/* What is to be mended, as in "tile walls/5" or "coin.tscn/Shape". NULL if that is the thing
 * itself. */
static const char *model_of(Stage *stage, const Subject *subject) {
    const Scene *scene = stage->scene;
    const Thing *thing = scene_thing(scene, subject->thing);
    const SceneEntry *lead = scene_lead(scene, subject->thing);
    const SceneEntry *part = scene_entry_of(scene, subject->frame.sprite);
    size_t length = strlen(lead->name);
    const char *within = strncmp(part->name, lead->name, length) ? "" : part->name + length;
    if (thing->model)
        return arena_format(&stage->arena, "%s%s", path_base_name(thing->model), within);
    const char *tile = thing->is_node ? NULL : scene_find_label(scene, lead->labels, LABEL_TILE);
    if (tile)
        return arena_format(&stage->arena, "tile %s%s", tile, within);
    return part->layer ? part->where : NULL;
}

static size_t hold(Merger *merger, Finding finding) {
    finding_take_copies(&finding);
    LIST_ADD(&merger->held, (Mistake){finding, merger->held.count});
    return merger->held.count - 1;
}

static void remember(Merger *merger, void **slot, size_t mistake) {
    *slot = arena_copy(&merger->arena, &mistake, sizeof mistake);
}

static void add_by_model(Merger *merger, Finding finding) {
    Stage *stage = finding.view ? finding.view->stage : merger->findings->stage;
    Record *record = finding.record;
    record->count = 1;
    if (!(record->model = model_of(stage, &finding.sides[0]))) {
        hold(merger, finding);
        return;
    }
    const char *key = arena_format(&merger->arena, "%s %s", record->kind->name, record->model);
    void **first = table_slot(&merger->by_key, key, strlen(key));
    if (*first)
        merger->held.items[*(const size_t *)*first].first.record->count++;
    else
        remember(merger, first, hold(merger, finding));
}

/* Cells of different layers are neighbours if the layers have the same grid. */
typedef struct PlaceKey {
    uintptr_t kind;
    SpritehitMatrix grid;
    int64_t column, row;
} PlaceKey;

static size_t earliest_of(Merger *merger, size_t mistake) {
    Mistake *held = merger->held.items;
    while (held[mistake].joined_to != mistake)
        mistake = held[mistake].joined_to = held[held[mistake].joined_to].joined_to;
    return mistake;
}

static void absorb(Record *group, const Record *more) {
    group->count += more->count;
    group->area = sh_rect_join(group->area, more->area);
    if (group->kind != &PAIR_RECORD && group->kind != &MISS_RECORD)
        return;
    SpritehitResult *sum = &((PairRecord *)group)->encounter.result;
    sum->pixels += as_pair(more)->encounter.result.pixels;
    sum->outside += as_pair(more)->encounter.result.outside;
}

static size_t join(Merger *merger, size_t one, size_t other) {
    if (one == other || one == SIZE_MAX)
        return other;
    size_t earlier = one < other ? one : other;
    Mistake *later = &merger->held.items[one < other ? other : one];
    absorb(merger->held.items[earlier].first.record, later->first.record);
    finding_free(&later->first);
    *later = (Mistake){.joined_to = earlier};
    return earlier;
}

static void add_by_place(Merger *merger, Finding finding) {
    const Stage *stage = merger->findings->stage;
    SpriteId id = finding.sides[0].frame.sprite;
    const Cell *cell = scene_cell_of(stage->scene, id);
    PlaceKey key = {(uintptr_t)finding.record->kind,
                    scene_layer_of(stage->scene, id)->lattice.to_world, cell->column, cell->row};
    /* One cell may collide with several things. */
    finding.record->count = !merger->held.count || id != merger->last_cell;
    finding.record->area = area_round(stage_extent(stage, id));
    merger->last_cell = id;
    size_t group = SIZE_MAX;
    for (int i = 0; i < 9; i++) {
        PlaceKey near = {key.kind, key.grid, key.column + i % 3 - 1, key.row + i / 3 - 1};
        const size_t *other = table_get(&merger->by_key, &near, sizeof near);
        if (other)
            group = join(merger, group, earliest_of(merger, *other));
    }
    if (group == SIZE_MAX)
        group = hold(merger, finding);
    else
        absorb(merger->held.items[group].first.record, finding.record);
    remember(merger, table_slot(&merger->by_key, &key, sizeof key), group);
}

void merger_add(Merger *merger, Finding finding) {
    const Subject *subject = &finding.sides[0];
    bool can_merge = record_outcome(finding.record) == OUTCOME_FAILED && subject->thing;
    bool is_a_cell = can_merge && !finding.view &&
                     scene_layer_of(merger->findings->stage->scene, subject->frame.sprite);
    if (can_merge && merger->by_model)
        add_by_model(merger, finding);
    else if (is_a_cell && merger->by_place)
        add_by_place(merger, finding);
    else if (merger->held.count)
        hold(merger, finding);
    else
        findings_add(merger->findings, finding);
}

void merger_finish(Merger *merger) {
    for (size_t i = 0; i < merger->held.count; i++) {
        Finding *finding = &merger->held.items[i].first;
        if (finding->record)
            findings_add(merger->findings, *finding);
        finding_free(finding);
    }
    free(merger->held.items);
    table_free(&merger->by_key, NULL);
    arena_free(&merger->arena);
}
