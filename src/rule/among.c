/* For standard checks: each cell or thing of `a` is also one of `b`, in whatever form `b`
 * takes it. */
#include "rule/kinds.h"

static uint32_t lead_of(const Scene *scene, uint32_t entry) {
    return scene_thing(scene, scene->entries.items[entry].thing)->lead;
}

static bool is_among(const Scene *scene, const Indices *leads, uint32_t entry) {
    return indices_have(leads, lead_of(scene, entry));
}

/* A level may have millions of cells, so they are looked at only if one of their entries fails. */
static bool all_entries_pass(const Selection *a, const Scene *scene, const Indices *leads) {
    for (size_t i = 0; i < a->set.entries.count; i++)
        if (!scene->entries.items[a->set.entries.items[i]].is_empty_layer &&
            !is_among(scene, leads, a->set.entries.items[i]))
            return false;
    return !a->set.cells.count;
}

void check_among(RuleCheck *check) {
    const Scene *scene = check->stage->scene;
    Indices leads = {0};
    for (size_t i = 0; i < check->b->set.entries.count; i++)
        if (!scene->entries.items[check->b->set.entries.items[i]].is_empty_layer)
            LIST_ADD(&leads, lead_of(scene, check->b->set.entries.items[i]));
    indices_sort(&leads);
    check->compared = true;
    bool all_pass = all_entries_pass(check->a, scene, &leads);
    SpriteId id;
    for (SelectionCursor cursor = {0}; !all_pass && selection_next(check->a, scene, &cursor, &id);)
        if (!is_among(scene, &leads, scene_entry_index(scene, id)))
            rule_check_add_fault(check, (FaultRecord){.record.kind = &FAULT_RECORD},
                                 subject_of(check, check->a, (FrameRef){id, 0}), (Subject){0});
    free(leads.items);
}
