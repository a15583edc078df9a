#include "init/trial.h"

#include "check/scene_check.h"
#include "game/checks.h"
#include "game/gate.h"

typedef struct Examination {
    Study *study;
    Examine *examine;
    void *context;
} Examination;

static void examine_file(void *context, Run *run, const LevelSlot *slot) {
    const Examination *examination = context;
    for (size_t i = 0; i < slot->level.scenes.count; i++) {
        const Scene *scene = slot->level.scenes.items[i];
        StudiedLevel *level = table_get(&examination->study->by_scene, &scene, sizeof(void *));
        if (!level)
            continue;
        Stage stage;
        stage_open(&stage, run, scene);
        const Place *place = stage_place_in_world(&stage);
        level->is_a_level = place->standing == IS_A_LEVEL;
        level->has_a_way_in = place_has_a_way_in(place);
        examination->examine(examination->context, level, &stage);
        stage_free(&stage);
    }
}

void examine_levels(Study *study, const Game *game, Examine *examine, void *context) {
    Gate gate;
    gate_open(&gate, game, &study->set, &study->names);
    level_set_walk(&study->set, examine_file, &(Examination){study, examine, context});
    gate_close(&gate);
}

bool side_lies_under(Selection *side, Stage *stage, ShExtent box) {
    SpriteIds near = {0};
    for (size_t i = 0; !side->loose.count && i < side->layers.count; i++)
        selection_gather_cells_in(side, &side->layers.items[i], stage, box, &near);
    if (side->loose.count) {
        SpritehitMover envelope = envelope_of(box);
        selection_gather(side, stage, &envelope, 0, &near);
    }
    bool lies_under = false;
    for (size_t i = 0; !lies_under && i < near.count; i++) {
        ShExtent other = stage_extent(stage, near.items[i]);
        lies_under =
            other.x0 < box.x1 && box.x0 < other.x1 && other.y0 < box.y1 && box.y0 < other.y1;
    }
    free(near.items);
    return lies_under;
}

static void count_finding(StudiedLevel *level, const Finding *finding) {
    const Record *record = &finding->record;
    int check = record->rule ? words_find(WORDS_OF(CHECKS), record->rule, strlen(record->rule))
                             : CHECK_UNREADABLE;
    Score *score = &level->scores[check];
    uint32_t count = record->count ? (uint32_t)record->count : 1;

    score->findings++;
    score->errors += record->severity != SEVERITY_WARNING;
    score->things.part += count;
    /* What arrives by a door is a thing of the level that it leads to. */
    uint32_t thing = record_lies_in_target(record) ? 0 : finding->sides[0].thing;
    if (thing > level->scene->things.count)
        return;
    level->things[thing].broken_cells += count;
    const Detail *needs = as_fault(record) ? &finding->fault.details[1] : NULL;
    if (needs && needs->field == FIELD_NEEDS)
        level->things[thing].needs = needs->value.whole ? (int32_t)needs->value.whole : INT32_MAX;
    for (; thing; thing = scene_thing(level->scene, thing)->holder)
        level->things[thing].broken |= BIT(check);
}

static void mark_checked_things(StudiedLevel *level, Stage *stage) {
    for (size_t thing = 0; thing <= level->scene->things.count; thing++)
        level->things[thing] =
            (StudiedThing){level->things[thing].kind, .roles = level->things[thing].roles};
    const Indices *leads =
        level->is_a_level ? &stage_select_role(stage, ROLE_THINGS)->named.entries : &(Indices){0};
    for (size_t i = 0; i < leads->count; i++)
        level->things[level->scene->entries.items[leads->items[i]].thing].is_checked = true;
}

typedef struct Attempt {
    Study *study;
    Rules rules;
} Attempt;

static void try_level(void *context, StudiedLevel *level, Stage *stage) {
    Attempt *attempt = context;
    memset(level->scores, 0, sizeof level->scores);

    mark_checked_things(level, stage);
    if (!level->is_a_level || !attempt->rules.count)
        return;
    Findings findings = {.are_only_counted = true};
    const RuleOutcome *outcomes = scene_check(
        &(SceneCheck){stage, &attempt->rules, .is_whole_game = true, .is_one_of_many = true,
                      .groups_cells = true, &attempt->study->names, &findings});
    for (size_t i = 0; i < attempt->rules.count; i++)
        level->scores[attempt->rules.items[i].standard->harm].things.whole += outcomes[i].things;
    for (size_t i = 0; i < findings.list.count; i++)
        if (findings.list.items[i] && finding_fails(findings.list.items[i]))
            count_finding(level, findings.list.items[i]);
    findings_free(&findings);
}

static void add_level(Trial *trial, const StudiedLevel *level) {
    trial->levels += level->is_a_level;
    for (CheckId id = 0; id < CHECK_COUNT; id++) {
        const Score *score = &level->scores[id];
        Score *total = &trial->of[id];
        total->findings += score->findings;
        total->errors += score->errors;
        total->things.part += score->things.part;
        total->things.whole += score->things.whole;

        trial->findings += score->findings;
        trial->errors += score->errors;
    }
}

Trial try_checks(Study *study, const Game *game, unsigned checks) {
    Game tried = *game;
    for (CheckId id = 0; id < CHECK_COUNT; id++)
        tried.checks[id].is_off |= !(checks & BIT(id));
    Attempt attempt = {.study = study};
    Gate gate;
    gate_open(&gate, &tried, &study->set, &study->names);
    add_standard_rules(&attempt.rules, &gate.game, &study->arena);
    level_set_walk(&study->set, examine_file, &(Examination){study, try_level, &attempt});
    gate_close(&gate);
    free(attempt.rules.items);
    Trial trial = {0};
    for (size_t i = 0; i < study->levels.count; i++)
        add_level(&trial, study->levels.items[i]);
    return trial;
}

Share kind_share_broken(const Kind *kind, CheckId check) {
    Share share = {0};
    for (size_t i = 0; i < kind->members.count; i++) {
        Member member = kind->members.items[i];
        const StudiedThing *facts = member_facts(member);
        const Score *score = &member.level->scores[check];
        bool breaks = facts->broken & BIT(check);
        if (kind->tally.is_cells && member.level->is_a_level) {
            share.part += breaks ? facts->broken_cells : 0;
            share.whole += member_uses(member);
        } else if (breaks || (facts->is_checked && (score->things.whole || score->findings))) {
            share_count(&share, breaks, 1);
        }
    }
    return share;
}
