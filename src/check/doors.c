#include "check/doors.h"

#include "base/number.h"
#include "read/shapes.h"
#include "record/fault.h"
#include "rule/body.h"
#include "stage/derive.h"

/* It must not move. */
typedef struct Target {
    Stage stage;
    SceneOverview view;
    Table
        things; /* their leads, by each name that a door may give them; filled when first needed */
    Table plain_nodes; /* the paths of those that are no thing */
} Target;

typedef struct Door {
    RuleCheck *check;
    LevelNames *names;
    Body thing;
    const SceneEntry *lead;
    const char *values[DOOR_KEY_COUNT]; /* NULL for one that it lacks or leaves empty */
    Table *failed; /* the targets in which this rule has had an error, which is told only once */
    Target *target;
    bool is_unchecked;
} Door;

/* Where a door puts the player down. */
typedef struct Landing {
    SpritehitVector middle, foothold;
} Landing;

static Target *target_for(const Door *door, const Scene *scene) {
    void **known = table_slot(&door->check->stage->run->targets->by_scene, &scene, sizeof(void *));
    if (!*known) {
        Target *target = *known = must_allocate_zeros(1, sizeof(Target));
        stage_open(&target->stage, door->check->stage->run, scene);
        overview_init(&target->view, &target->stage, 0);
    }
    return *known;
}

static void free_target(void *each) {
    Target *target = each;
    table_free(&target->things, NULL);
    table_free(&target->plain_nodes, NULL);
    overview_free(&target->view);
    stage_free(&target->stage);
    free(target);
}

void targets_free(Targets *targets) {
    table_free(&targets->by_scene, free_target);
}

static void report_link(const Door *door, const char *why, const char *words) {
    FaultRecord link = {{&LINK_RECORD, .to = door->target ? door->target->stage.scene->file : NULL},
                        rule_kind(door->check->rule)->name,
                        words,
                        .why = why};
    rule_check_add(
        door->check,
        (Finding){&link.record, sizeof link, {body_subject(&door->thing)}, .contact = INFINITY});
}

static void report_error(const Door *door, Error *error) {
    error_prefix(error, "%.400s", door->lead->where);
    stage_fail_at(door->check->stage, door->lead->line, error);
    findings_add_error(door->check->findings, error);
}

static const char *level_name(const Door *door) {
    const Scene *scene = door->target->stage.scene;
    return scene->name ? scene->name : scene->file;
}

static void name_thing(Target *target, const char *name, const Thing *thing) {
    void **slot = table_slot(&target->things, name, strlen(name));
    if (!*slot)
        *slot = (void *)thing;
}

static void index_things(Target *target) {
    const Scene *scene = target->stage.index.scene;
    for (size_t i = 0; scene->root && i < scene->labels.count; i++) {
        const Label *label = &scene->labels.items[i];
        if (label->kind == LABEL_GROUP || label->kind == LABEL_LAYER)
            table_add(&target->plain_nodes, label->text, strlen(label->text));
    }
    for (uint32_t number = 1; number <= scene->things.count; number++) {
        const Thing *thing = scene_thing(scene, number);
        const SceneEntry *lead = scene_lead(scene, number);
        if (lead->layer || thing->is_elsewhere || number == scene->bounds)
            continue;
        /* Tiled refers to an object by its id, which is what follows the last slash of its name. */
        if (!thing->is_node && strrchr(lead->name, '/'))
            name_thing(target, strrchr(lead->name, '/') + 1, thing);
        for (uint32_t chain = lead->labels; chain && chain != thing->inherited;
             chain = scene_label_at(scene, chain)->parent) {
            const Label *label = scene_label_at(scene, chain);
            if (label->kind == LABEL_NAME || label->kind == LABEL_ID)
                name_thing(target, label->text, thing);
        }
    }
}

/* A path that starts with a dot starts at the door. % marks a name that is unique in its scene. */
static const char *resolve_node_path(const Door *door, const char *path) {
    if (*path != '.' || door->values[DOOR_LEVEL])
        return path + (*path == '%');
    Arena *arena = &door->check->stage->arena;
    char *base = arena_string(arena, door->lead->name);
    for (size_t dots; (dots = strspn(path, ".")) && (path[dots] == '/' || !path[dots]);
         path += dots + (path[dots] == '/'))
        if (dots > 1)
            *(strrchr(base, '/') ? strrchr(base, '/') : base) = '\0';
    return arena_format(arena, "%s%s%s", base, *base && *path ? "/" : "", path);
}

static bool land_on_thing(Door *door, Landing *landing) {
    Target *target = door->target;
    if (!target->things.count)
        index_things(target);
    const char *name = resolve_node_path(door, door->values[DOOR_THING]);
    const Thing *thing = table_get(&target->things, name, strlen(name));
    /* A folder or another plain node is there, but is no thing that could be checked. */
    door->is_unchecked = !thing && table_get(&target->plain_nodes, name, strlen(name));
    if (!thing && !door->is_unchecked)
        report_link(door, "no such thing",
                    arena_format(&door->check->stage->arena,
                                 "leads to '%s', and %s has no such thing", name,
                                 level_name(door)));
    if (!thing)
        return false;
    Error error;
    const Rule *rule = door->check->rule;
    const Rule centred = {.has_at = true, .at = {0.5, 0.5}};
    bool stands_in = rule->as && !rule_walks(rule);
    if (!find_foothold(&target->stage, stands_in ? rule : &centred, thing, &landing->foothold,
                       &error)) {
        report_error(door, &error);
        return false;
    }
    /* The level's edge is judged by the thing's own middle, where its art can be read to find that.
     */
    if (!find_foothold(&target->stage, &centred, thing, &landing->middle, &error))
        landing->middle = landing->foothold;
    return true;
}

static bool land_on_numbers(Door *door, Landing *landing) {
    const Rule *rule = door->check->rule;
    const Scene *scene = door->target->stage.scene;
    SpritehitVector at;
    Error error;
    if (!number_parse(door->values[DOOR_X], &at.x, &error) ||
        !number_parse(door->values[DOOR_Y], &at.y, &error) ||
        fabs(at.x) + fabs(at.y) > SPRITEHIT_MAX_REACH) {
        report_link(door, "outside",
                    arena_format(&door->check->stage->arena,
                                 "leads to '%s','%s', which is no place in %s",
                                 door->values[DOOR_X], door->values[DOOR_Y], level_name(door)));
        return false;
    }
    if (!rule->to->counts_cells) {
        landing->middle = landing->foothold = sh_transform(&scene->from_saved, at);
        return true;
    }
    if (!scene->has_grid && !scene->layers.count) {
        error_set(&error, "it leads to a cell, and %.400s has no grid", level_name(door));
        report_error(door, &error);
        return false;
    }
    TileLayer grid = {.lattice = scene->has_grid ? scene->grid : scene->layers.items[0]->lattice};
    ShExtent box = sh_extent_add(
        lattice_cell_box(&grid.lattice),
        sh_extent_at(cell_position(&grid, &(Cell){(int32_t)floor(at.x), (int32_t)floor(at.y), 0})));
    SpritehitVector share = rule->has_at ? rule->at : (SpritehitVector){0};
    landing->middle = sh_extent_centre(box);
    landing->foothold = (SpritehitVector){box.x0 + share.x * (box.x1 - box.x0),
                                          box.y0 + share.y * (box.y1 - box.y0)};
    return true;
}

/* A thing is in its level wherever it is, unless the level has a rectangle of its own. */
static bool lies_outside(Stage *stage, SpritehitVector point, bool is_a_thing) {
    uint32_t entry;
    if (is_a_thing && !scene_has_own_bounds(stage->scene))
        return false;
    if (!stage_bounds(stage, &entry) || !stage_prepare(stage, &(Indices){&entry, 1, 0}, NULL) ||
        !stage->entries[entry].ready)
        return true;
    SpritehitMover bounds;
    stage_place(stage, (FrameRef){loose_id(entry), 0}, &bounds);
    return !spritehit_covers(&bounds.sprite, (int64_t)floor(point.x), (int64_t)floor(point.y));
}

/* In the target, what arrives goes by the door's name. */
static uint32_t add_arrival(const Door *door, Landing landing) {
    Stage *stage = &door->target->stage;
    const Rule *rule = door->check->rule;
    const Scene *own = door->check->stage->scene;
    SceneEntry entry = *door->lead;
    Bytes name = {0};
    entry.name = arena_string(
        &stage->arena, scene_thing_name(own, entry.thing, door->thing.parts.items[0], &name));
    free(name.items);
    entry.layer = NULL;
    entry.labels = 0;
    entry.aspects = ART;
    if (rule->as && !rule_walks(rule)) {
        entry.parts = stand_in_at(stage, rule->as, landing.foothold);
        entry.part_count = rule->as->part_count;
    } else {
        give_a_pixel(stage, &entry, landing.middle);
    }
    return stage_add_thing(stage, entry);
}

static bool select_in_target(RuleCheck *there, Error *error) {
    if (!rule_check_select_others(there, false, error))
        return FAIL_WITHIN(error, "%.400s", there->rule->where);
    const char *lacking = rule_check_lacks(there);
    if (!lacking)
        return true;
    error_set(error, "it leads to %.400s, where '%.200s' selects nothing",
              there->stage->scene->file, lacking);
    selector_suggest(&there->stage->index, lacking, error);
    return false;
}

static void check_landing(const Door *door, Landing landing) {
    Target *target = door->target;
    RuleCheck there = *door->check;
    if (table_get(door->failed, &target, sizeof(void *)))
        return;
    Selection arrival = {0};
    there.stage = &target->stage;
    there.view = &target->view;
    there.door = area_round(body_extent(&door->thing));
    there.a = &arrival;
    selection_of_entry(&arrival, there.stage->scene, add_arrival(door, landing));
    Error error;
    if (select_in_target(&there, &error) && rule_check_verify(&there, &error)) {
        rule_check_run(&there);
        door->check->cut_short |= there.cut_short;
    } else {
        table_add(door->failed, &target, sizeof(void *));
        report_error(door, &error);
    }
    selection_free(&arrival);
}

/* False for a door that cannot be checked. */
static bool follow(Door *door) {
    const char *const *values = door->values;
    const Scene *scene = door->check->stage->index.scene;
    const Scene *target = scene;
    bool has_numbers = values[DOOR_X] && values[DOOR_Y];
    Error error;
    LevelAnswer answer = LEVEL_FOUND;
    if (values[DOOR_LEVEL])
        answer = level_names_find(door->names, scene, values[DOOR_LEVEL], &target, &error);
    else if (!has_numbers && !values[DOOR_THING])
        return false;
    else if (values[DOOR_THING] && scene->name && !scene->root)
        target = level_names_holder_of(door->names, scene, values[DOOR_THING]);
    if (answer == LEVEL_ERROR)
        report_error(door, &error);
    if (answer == LEVEL_MISSING)
        report_link(door, "no such level",
                    arena_format(&door->check->stage->arena,
                                 "leads to '%s', and there is no such level", values[DOOR_LEVEL]));
    if (answer != LEVEL_FOUND)
        return answer != LEVEL_UNCHECKED;
    /* A door that gives only a level is held to that, but one that gives half a place is not
     * checked. */
    if (!has_numbers && !values[DOOR_THING])
        return !values[DOOR_X] && !values[DOOR_Y];
    door->target = target_for(door, target ? target : scene);
    Landing landing;
    if (!(values[DOOR_THING] ? land_on_thing : land_on_numbers)(door, &landing))
        return !door->is_unchecked;
    if (lies_outside(&door->target->stage, landing.middle, values[DOOR_THING]))
        report_link(
            door, "outside",
            arena_format(&door->check->stage->arena, "leads to %.10g,%.10g, which is outside %s",
                         floor(landing.middle.x), floor(landing.middle.y), level_name(door)));
    else
        check_landing(door, landing);
    return true;
}

static void check_door(Door *door, RuleOutcome *outcome) {
    const RuleCheck *check = door->check;
    const Scene *scene = check->stage->scene;
    door->lead = scene_lead(scene, selection_thing_of(check->a, scene, door->thing.parts.items[0]));
    for (DoorKey key = 0; key < DOOR_KEY_COUNT; key++) {
        const char *property = check->rule->to->properties[key];
        const char *value =
            property ? scene_find_property(scene, door->lead->labels, property) : NULL;
        door->values[key] = value && *value ? value : NULL;
    }
    if (follow(door))
        outcome->things++;
    else
        outcome->unchecked++;
}

void doors_check(RuleCheck *check, LevelNames *names, RuleOutcome *outcome) {
    Table failed = {0};
    Merger merger = {.findings = check->findings};
    check->merger = &merger;
    SpriteId id;
    for (SelectionCursor cursor = {0};
         selection_next(check->a, check->stage->scene, &cursor, &id);) {
        Door door = {check, names,
                     .thing =
                         body_of(&(Search){check, check->stage, .a = {id, 0}}, check->question),
                     .failed = &failed};
        if (body_starts_here(&door.thing))
            check_door(&door, outcome);
        body_free(&door.thing);
    }
    table_free(&failed, NULL);
    merger_finish(&merger);
    check->merger = NULL;
    check->compared = outcome->things;
}
