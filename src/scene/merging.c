#include "scene/merging.h"

#include "base/path.h"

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

/* False if it is the first of its model. */
static bool join_earlier(Merger *merger, Finding *finding) {
    Stage *stage = finding->view ? finding->view->stage : merger->findings->stage;
    Record *record = finding->record;
    record->count = 1;
    if (!(record->model = model_of(stage, &finding->sides[0])))
        return false;
    const char *key = arena_format(&stage->arena, "%s %s", record->kind->name, record->model);
    void **first = table_slot(&merger->by_key, key, strlen(key));
    if (*first) {
        merger->held.items[*(const size_t *)*first].record->count++;
        return true;
    }
    *first = arena_copy(&stage->arena, &merger->held.count, sizeof(size_t));
    return false;
}

void merger_add(Merger *merger, Finding finding) {
    if (!merger->by_model) {
        findings_add(merger->findings, finding);
        return;
    }
    bool can_merge = record_outcome(finding.record) == OUTCOME_FAILED && finding.sides[0].thing;
    if (can_merge && join_earlier(merger, &finding))
        return;
    finding_take_copies(&finding);
    LIST_ADD(&merger->held, finding);
}

void merger_finish(Merger *merger) {
    for (size_t i = 0; i < merger->held.count; i++) {
        findings_add(merger->findings, merger->held.items[i]);
        finding_free(&merger->held.items[i]);
    }
    free(merger->held.items);
    table_free(&merger->by_key, NULL);
}
