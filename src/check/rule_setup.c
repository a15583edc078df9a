#include "check/rule_setup.h"

#include "stage/selection.h"

void note_unused_keys(Run *run, const char *prefix, unsigned keys, const char *expectation) {
    for (; keys; keys &= keys - 1) {
        Error note;
        error_set(&note, "%.400s%s does not change what counts as %s", prefix,
                  RULE_KEY_NAMES[sh_first_bit(keys)], expectation);
        run_note(run, note.message);
    }
}

bool verify_stand_in(const StandIn *stand_in, Run *run, Error *error) {
    bool covers_anything = false;
    bool ok = true;
    for (uint32_t i = 0; ok && i < stand_in->part_count; i++) {
        LoadedSprite loaded = loaded_new(run, &stand_in->parts[i]);
        ok = loaded_load(&loaded, run, error) && loaded_prepare(&loaded, run, 0, error);
        for (uint32_t frame = 0; ok && frame < loaded_frame_count(&loaded); frame++) {
            SpritehitMover mover;
            ok = loaded_place(&loaded, frame, &mover, error);
            covers_anything = covers_anything || (ok && !spritehit_is_empty(&mover.sprite));
        }
        loaded_free(&loaded);
    }
    return ok &&
           (covers_anything ||
            FAIL(error, "%.400s: it has nothing solid, so it would hit nothing", stand_in->label));
}

bool verify_walker(const StandIn *body, Error *error) {
    for (uint32_t i = 0; i < body->part_count; i++)
        if (spec_moves(&body->parts[i]))
            return FAIL(
                error,
                "a body that walks takes no velocity or accel; for gravity give a jump, as in height=48,distance=96");
    return true;
}

static bool verify_walk(const Rule *rule, Error *error) {
    if (!rule->as)
        return FAIL(error, "%s needs a body that walks; give one with as, such as rect:12x14",
                    rule_kind(rule)->name);
    if (!rule->jump.height && (rule->kind == RULE_ESCAPABLE || rule->climbs.count))
        return FAIL(error, "%s needs a jump, as in height=48,distance=96",
                    rule->climbs.count ? "climbs" : "escapable");
    return verify_walker(rule->as, error);
}

bool rules_verify(const Rules *rules, Run *run, Error *error) {
    for (const Rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (rule_walks(rule) && !verify_walk(rule, error)) {
            error_prefix(error, "%.400s", rule->where);
            error->line = rule->line;
            return false;
        }
        if (rule->as && !verify_stand_in(rule->as, run, error)) {
            error_prefix(error, "%.400s: its stand-in", rule->where);
            error->line = rule->line;
            return false;
        }
        unsigned unused = rule->given & ~rule_kind(rule)->keys;
        if (!unused)
            continue;
        Error place;
        error_set(&place, "%.400s: ", rule->where);
        note_unused_keys(run, place.message, unused, rule_kind(rule)->name);
    }
    return true;
}

unsigned rules_defaulted_keys(const Rules *rules) {
    unsigned keys = 0;
    for (const Rule *rule = rules->items; rule < rules->items + rules->count; rule++)
        keys |= rule_kind(rule)->keys & ~(rule->as ? 0U : USES_AT);
    return keys;
}

bool refuse_unused_options(Run *run, unsigned unused, Error *error) {
    note_unused_keys(run, "--", unused & OLD_KEYS, "a pass under any of the rules");
    unused &= ~(unsigned)OLD_KEYS;
    if (unused & USES_AT)
        return FAIL(error, "no rule can use --at, which places the stand-in of --as on a thing");
    return !unused || FAIL(error, "no rule can use --%s with its expectation",
                           RULE_KEY_NAMES[sh_first_bit(unused)]);
}

/* Clears each property that a door of this scene has. Returns whether it has a door. */
static bool strike_out(const char *properties[DOOR_KEY_COUNT], const Rule *rule, Run *run,
                       const Scene *scene) {
    Stage stage;
    Error ignored;
    Indices leads = {0};
    stage_open(&stage, run, scene);
    const Selection *doors = stage_select(
        &stage, rule->a, (SelectionTerms){scene->is_part, .takes_points = true}, &ignored);
    if (doors)
        selection_add_leads(doors, stage.scene, &leads);
    for (size_t i = 0; i < leads.count; i++)
        for (DoorKey key = 0; key < DOOR_KEY_COUNT; key++)
            if (properties[key] &&
                (*properties[key] == '@' ||
                 scene_find_property(scene, scene->entries.items[leads.items[i]].labels,
                                     properties[key])
                     .text))
                properties[key] = NULL;
    free(leads.items);
    stage_free(&stage);
    return leads.count;
}

static const char *first_of(const char *const properties[DOOR_KEY_COUNT]) {
    for (DoorKey key = 0; key < DOOR_KEY_COUNT; key++)
        if (properties[key])
            return properties[key];
    return NULL;
}

bool verify_door_properties(const Rule *rule, const LevelSet *levels, Error *error) {
    Destination unseen = *rule->to;
    bool has_doors = false;
    for (size_t i = 0; i < levels->files.count && first_of(unseen.properties); i++) {
        const LevelSlot *slot = &levels->slots[i];
        for (size_t k = 0; !slot->failure && k < slot->level.scenes.count; k++)
            has_doors |=
                strike_out(unseen.properties, rule, levels->run, slot->level.scenes.items[k]);
    }
    return !has_doors || !first_of(unseen.properties) ||
           FAIL(error, "%.400s: no door has the property '%.200s'", rule->where,
                first_of(unseen.properties));
}
