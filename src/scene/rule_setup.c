#include "scene/rule_setup.h"

#include "run/loaded_sprite.h"

void note_unused_keys(Run *run, const char *prefix, unsigned keys, const char *expectation) {
    for (; keys; keys &= keys - 1) {
        Error note;
        error_set(&note, "%.400s%s does not change what counts as %s", prefix,
                  RULE_KEY_NAMES[sh_first_bit(keys)], expectation);
        run_note(run, note.message);
    }
}

static bool verify_stand_in(const StandIn *stand_in, Run *run, Error *error) {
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

bool rules_verify(const Rules *rules, Run *run, Error *error) {
    for (const Rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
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
