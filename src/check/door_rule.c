#include "check/door_rule.h"

#include "check/door.h"
#include "rule/body.h"
#include "stage/derive.h"
#include "stage/roles.h"

typedef struct DoorCheck {
    RuleCheck *check;
    const Body *thing;
    uint32_t number;
} DoorCheck;

/* What the doors of one rule share, as its state. */
typedef struct Doors {
    LevelNames *names;
    RuleChecks all;
    RuleOutcome *outcome;
    Table failed; /* the targets in which the rule has had an error, which is told only once */
} Doors;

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
    /* A door that is accepted with one wrong target must not hide the next. */
    if (door->check->rule->standard)
        link.known_by =
            door_value(door->check->stage->scene, door->number,
                       door->check->rule->to->properties[level ? DOOR_THING : DOOR_LEVEL])
                .text;
    rule_check_add_fault(door->check, link, body_subject(door->thing), (Subject){0});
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
    /* The level's edge is judged by the thing's own middle, where its art can be read to
     * find that. */
    if (!find_foothold(landing->stage, &centred, thing, &landing->middle, error))
        landing->middle = landing->foothold;
    landing->middle = sh_plus(landing->middle, arrival_of(lead).point);
    landing->foothold = sh_plus(landing->foothold, arrival_of(lead).point);
    return true;
}

static void land_on_position(const Rule *rule, ShExtent place, Landing *landing) {
    SpritehitVector share = rule->has_at ? rule->at : (SpritehitVector){0};
    landing->middle = sh_extent_centre(place);
    landing->foothold = (SpritehitVector){place.x0 + share.x * (place.x1 - place.x0),
                                          place.y0 + share.y * (place.y1 - place.y0)};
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
static uint32_t add_arrival(const DoorCheck *door, const Lead *lead, Landing landing) {
    Stage *stage = landing.stage;
    const Rule *rule = door->check->rule;
    const Scene *own = door->check->stage->scene;
    SceneEntry entry = *scene_lead(own, door->number);
    Bytes name = {0};
    entry.name = arena_string(
        &stage->arena, scene_thing_name(own, door->number, door->thing->parts.items[0], &name));
    free(name.items);
    entry.layer = NULL;
    entry.labels = 0;
    entry.aspects = ART;
    if (rule->standard) {
        uint32_t arrival = stage_add_arrival(stage, entry, arrival_of(lead));
        scene_last_thing(stage->scene)->has_no_size = lead->is_numbered && !rule->to->counts_cells;
        return arrival;
    }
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
static bool check_arrival(const DoorCheck *door, const Lead *lead, Landing landing, Error *error) {
    Selection arrival = {0};
    RuleCheck there = *door->check;
    there.stage = landing.stage;
    there.home = door->check->stage;
    there.door = area_round(body_extent(door->thing));
    there.door_sprite = door->thing->parts.items[0];
    there.is_in_a_part = false;
    there.state = NULL;
    there.a = &arrival;
    selection_of_entry(&arrival, there.stage->scene, add_arrival(door, lead, landing));
    bool ok = select_in_target(&there, error) && rule_check_verify(&there, error);
    if (ok)
        rule_check_run(&there);
    door->check->cut_short |= there.cut_short;
    selection_free(&arrival);
    return ok;
}

/* Of the standard checks, only `door` says that a door is broken. */
static bool reports_links(const Rule *rule) {
    return !rule->standard || rule->kind == RULE_ARRIVES;
}

static bool land(const RuleCheck *check, const Lead *lead, Landing *landing, Error *error) {
    *landing = (Landing){.stage = target_for(check->stage->run, lead->level)};
    land_on_position(check->rule, lead->place, landing);
    if (!lead->thing || land_on_thing(check->rule, lead, landing, error))
        return true;
    landing->middle = scene_thing(lead->level, lead->thing)->anchor;
    return check->rule->standard;
}

/* Whether this check would pass the door if it had this lead. Nothing is reported. */
static bool would_pass(const DoorCheck *door, RuleCheck trial, const Lead *lead) {
    Findings findings = {.are_only_counted = true};
    trial.findings = &findings;
    Landing landing;
    Error ignored;
    bool passes =
        land(&trial, lead, &landing, &ignored) &&
        !lies_outside(landing.stage, landing.middle, lead->thing) &&
        check_arrival(&(DoorCheck){&trial, door->thing, door->number}, lead, landing, &ignored) &&
        !findings.failures;
    findings_free(&findings);
    return passes;
}

/* Advice that takes a landing out of a wall must not put it on a door, so every check of these
 * doors has a say. */
static bool would_pass_all(const DoorCheck *door, const Lead *lead) {
    RuleChecks all = ((const Doors *)door->check->state)->all;
    for (const RuleCheck *each = all.items; each < all.items + all.count; each++)
        if (each->rule && each->rule->to == door->check->rule->to &&
            (reports_links(each->rule) || !lead->thing) && !would_pass(door, *each, lead))
            return false;
    return true;
}

/* Says nothing if the door passes, or if no nudge mends it. A change of one number is tried before
 * one of both. */
static void say_door_advice(Bytes *text, const DoorCheck *door, const Lead *lead) {
    static const SpritehitPixel WAYS[] = {{0, -1},  {0, 1},  {-1, 0}, {1, 0},
                                          {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const RuleCheck *check = door->check;
    const Destination *to = check->rule->to;
    if (rule_check_only_counts(check) || check->stage->run->settings.status_only ||
        would_pass(door, *check, lead))
        return;
    for (int64_t length = 1; length <= lead_longest_nudge(lead, to); length++) {
        for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
            SpritehitPixel steps = {WAYS[i].x * length, WAYS[i].y * length};
            Lead moved = lead_moved(lead, to, steps);
            if (would_pass_all(door, &moved)) {
                say_how_to_move_lead(text, lead, to, steps);
                return;
            }
        }
    }
}

static void check_landing(const DoorCheck *door, const Lead *lead) {
    RuleCheck *check = door->check;
    Table *failed = &((Doors *)check->state)->failed;
    Landing landing;
    Error error;
    if (!land(check, lead, &landing, &error)) {
        report_error(door, &error);
    } else if (lies_outside(landing.stage, landing.middle, lead->thing)) {
        if (reports_links(check->rule))
            report_link(door, lead->level, "outside",
                        arena_format(&check->stage->arena,
                                     "leads to %.10g,%.10g, which is outside %s",
                                     floor(landing.middle.x), floor(landing.middle.y),
                                     level_title(lead->level)));
    } else if (!table_get(failed, &landing.stage, sizeof(void *))) {
        Bytes advice = {0};
        say_door_advice(&advice, door, lead);
        check->door_advice = advice.items;
        if (!check_arrival(door, lead, landing, &error)) {
            table_add(failed, &landing.stage, sizeof(void *));
            report_error(door, &error);
        }
        check->door_advice = NULL;
        free(advice.items);
    }
}

/* Many games mark where the player comes in with a door that leads nowhere itself. The level then
 * needs another way out. */
static bool is_only_a_way_in(const DoorCheck *door, const Lead *lead) {
    Stage *stage = door->check->stage;
    const Place *place = stage_place_in_world(stage);
    bool is_one = stage_has_role(stage, ROLE_STARTS, scene_thing(stage->scene, door->number)->lead);
    for (size_t i = 0; !is_one && i < place->arrivals.count; i++)
        is_one = place->arrivals.items[i].thing == door->number;
    return is_one && (place->has_a_way_out || place->openings.count) &&
           !strcmp(lead->why, "no target");
}

/* False for a lead that cannot be checked. */
static bool check_lead(const DoorCheck *door, const Lead *lead) {
    const Rule *rule = door->check->rule;
    if (!reports_links(rule) && lead->fate != FATE_POSITION)
        return false;
    if (lead->fate == FATE_VAGUE && (!rule->standard || is_only_a_way_in(door, lead)))
        return false;
    Error error;
    if (lead->fate == FATE_ERROR && rule->standard) {
        report_link(
            door, NULL, "no one level",
            arena_format(&door->check->stage->arena, "cannot be followed: %s", lead->words));
    } else if (lead->fate == FATE_ERROR) {
        error_set(&error, "%s", lead->words);
        report_error(door, &error);
    } else if (lead->fate == FATE_BROKEN || lead->fate == FATE_VAGUE) {
        report_link(door, lead->level, lead->why, lead->words);
    } else if (lead->fate == FATE_THING || lead->fate == FATE_POSITION) {
        check_landing(door, lead);
    }
    return lead->fate != FATE_UNCHECKED;
}

static void check_door(Body *thing) {
    DoorCheck door = {thing->search.check, thing, body_subject(thing).thing};
    Doors *doors = door.check->state;
    Stage *stage = door.check->stage;
    Leads leads = {0};
    door_follow(doors->names, stage->index.scene, door.number, door.check->rule->to, &stage->arena,
                &leads);
    bool is_checked = false;
    for (size_t i = 0; i < leads.count; i++)
        is_checked |= check_lead(&door, &leads.items[i]);
    free(leads.items);
    doors->outcome->things += is_checked;
    doors->outcome->unchecked += !is_checked;
}

void check_doors(RuleCheck *check, RuleChecks all, LevelNames *names, RuleOutcome *outcome) {
    Doors doors = {names, all, .outcome = outcome};
    check->state = &doors;
    each_thing(check, check->question, check_door);
    table_free(&doors.failed, NULL);
    check->state = NULL;
    check->compared = outcome->things;
}
