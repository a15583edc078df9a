#include "check/door_rule.h"

#include "check/door.h"
#include "rule/body.h"
#include "stage/derive.h"

typedef struct DoorCheck {
    RuleCheck *check;
    Body thing;
    uint32_t number;
    Table *failed; /* the targets in which this rule has had an error, which is told only once */
} DoorCheck;

/* Where a door puts the player down. */
typedef struct Landing {
    Stage *stage;
    SpritehitVector middle, foothold;
} Landing;

static Stage *target_for(Run *run, const Scene *scene) {
    void **known = table_slot(&run->targets->by_scene, &scene, sizeof(void *));
    if (!*known)
        stage_open(*known = must_allocate(sizeof(Stage)), run, scene);
    return *known;
}

static void free_target(void *stage) {
    stage_free(stage);
    free(stage);
}

void targets_free(Targets *targets) {
    table_free(&targets->by_scene, free_target);
}

static void report_link(const DoorCheck *door, const Scene *level, const char *why,
                        const char *words) {
    FaultRecord link = {
        {&LINK_RECORD, .to = level ? level->file : NULL}, .words = words, .why = why};
    rule_check_add_fault(door->check, link, body_subject(&door->thing), (Subject){0});
}

static void report_error(const DoorCheck *door, Error *error) {
    const SceneEntry *lead = scene_lead(door->check->stage->scene, door->number);
    error_prefix(error, "%.400s", lead->where);
    stage_fail_at(door->check->stage, lead->line, error);
    rule_check_add_error(door->check, error);
}

static bool land_on_thing(const Rule *rule, const Lead *lead, Landing *landing, Error *error) {
    const Thing *thing = scene_thing(lead->level, lead->thing);
    const Rule centred = {.has_at = true, .at = {0.5, 0.5}};
    if (!find_foothold(landing->stage, rule_stands_in(rule) ? rule : &centred, thing,
                       &landing->foothold, error))
        return false;
    /* The level's edge is judged by the thing's own middle, where its art can be read to find that.
     */
    if (!find_foothold(landing->stage, &centred, thing, &landing->middle, error))
        landing->middle = landing->foothold;
    return true;
}

static bool land_on_position(const Rule *rule, const Lead *lead, Landing *landing, Error *error) {
    const Scene *scene = lead->level;
    SpritehitVector at = lead->position;
    if (!rule->to->counts_cells) {
        landing->middle = landing->foothold = sh_transform(&scene->from_saved, at);
        return true;
    }
    if (!scene->has_grid && !scene->layers.count)
        return FAIL(error, "it leads to a cell, and %.400s has no grid", level_title(scene));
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
static uint32_t add_arrival(const DoorCheck *door, Landing landing) {
    Stage *stage = landing.stage;
    const Rule *rule = door->check->rule;
    const Scene *own = door->check->stage->scene;
    SceneEntry entry = *scene_lead(own, door->number);
    Bytes name = {0};
    entry.name = arena_string(
        &stage->arena, scene_thing_name(own, door->number, door->thing.parts.items[0], &name));
    free(name.items);
    entry.layer = NULL;
    entry.labels = 0;
    entry.aspects = ART;
    if (rule_stands_in(rule)) {
        entry.parts = stand_in_at(stage, rule->as, landing.foothold);
        entry.part_count = rule->as->part_count;
    } else {
        give_a_pixel(stage, &entry, landing.middle);
    }
    return stage_add_thing(stage, entry);
}

static bool select_in_target(RuleCheck *there, Error *error) {
    if (!rule_check_select_others(there, error))
        return FAIL_WITHIN(error, "%.400s", there->rule->where);
    const char *lacking = rule_check_lacks(there);
    if (!lacking)
        return true;
    error_set(error, "it leads to %.400s, where '%.200s' selects nothing",
              there->stage->scene->file, lacking);
    selector_suggest(&there->stage->index, lacking, error);
    return false;
}

/* What arrives is the `a` of an ordinary check on the target's stage. */
static void check_arrival(const DoorCheck *door, Landing landing) {
    if (table_get(door->failed, &landing.stage, sizeof(void *)))
        return;
    Selection arrival = {0};
    RuleCheck there = *door->check;
    there.stage = landing.stage;
    there.home = door->check->stage;
    there.door = area_round(body_extent(&door->thing));
    there.is_in_a_part = false;
    there.a = &arrival;
    selection_of_entry(&arrival, there.stage->scene, add_arrival(door, landing));
    Error error;
    if (select_in_target(&there, &error) && rule_check_verify(&there, &error)) {
        rule_check_run(&there);
        door->check->cut_short |= there.cut_short;
    } else {
        table_add(door->failed, &landing.stage, sizeof(void *));
        report_error(door, &error);
    }
    selection_free(&arrival);
}

static void check_landing(const DoorCheck *door, const Lead *lead) {
    Stage *home = door->check->stage;
    Landing landing = {.stage = target_for(home->run, lead->level)};
    bool is_a_thing = lead->fate == FATE_THING;
    Error error;
    if (!(is_a_thing ? land_on_thing : land_on_position)(door->check->rule, lead, &landing, &error))
        report_error(door, &error);
    else if (lies_outside(landing.stage, landing.middle, is_a_thing))
        report_link(door, lead->level, "outside",
                    arena_format(&home->arena, "leads to %.10g,%.10g, which is outside %s",
                                 floor(landing.middle.x), floor(landing.middle.y),
                                 level_title(lead->level)));
    else
        check_arrival(door, landing);
}

/* False for a lead that cannot be checked. */
static bool check_lead(const DoorCheck *door, const Lead *lead) {
    Error error;
    if (lead->fate == FATE_ERROR) {
        error_set(&error, "%s", lead->words);
        report_error(door, &error);
    } else if (lead->fate == FATE_BROKEN) {
        report_link(door, lead->level, lead->why, lead->words);
    } else if (lead->fate == FATE_THING || lead->fate == FATE_POSITION) {
        check_landing(door, lead);
    }
    return lead->fate != FATE_UNCHECKED;
}

static void check_door(DoorCheck *door, LevelNames *names, RuleOutcome *outcome) {
    Stage *stage = door->check->stage;
    door->number = selection_thing_of(door->check->a, stage->scene, door->thing.parts.items[0]);
    Leads leads = {0};
    door_follow(names, stage->index.scene, door->number, door->check->rule->to, &stage->arena,
                &leads);
    bool is_checked = false;
    for (size_t i = 0; i < leads.count; i++)
        is_checked |= check_lead(door, &leads.items[i]);
    free(leads.items);
    outcome->things += is_checked;
    outcome->unchecked += !is_checked;
}

void check_doors(RuleCheck *check, LevelNames *names, RuleOutcome *outcome) {
    Table failed = {0};
    SpriteId id;
    for (SelectionCursor cursor = {0};
         selection_next(check->a, check->stage->scene, &cursor, &id);) {
        DoorCheck door = {check,
                          body_of(&(Search){check, check->stage, .a = {id, 0}}, check->question),
                          .failed = &failed};
        if (body_starts_here(&door.thing))
            check_door(&door, names, outcome);
        body_free(&door.thing);
    }
    table_free(&failed, NULL);
    check->compared = outcome->things;
}
