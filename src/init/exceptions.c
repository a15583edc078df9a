/* Runs every check once, and sorts the kinds of thing and the checks by how they fared. */
#include "init/guesses.h"

#include <inttypes.h>

enum { IN_PLAY = BIT(ROLE_STARTS) | BIT(ROLE_GOALS) | BIT(ROLE_DOORS) };

static const CheckId OF_THINGS[] = {CHECK_PHYSICS, CHECK_BURIED, CHECK_OUTSIDE, CHECK_HIT_BOX,
                                    CHECK_COPY};
static const CheckId OF_LEVELS[] = {CHECK_NO_START, CHECK_NO_GOAL, CHECK_TRAP, CHECK_LEAK,
                                    CHECK_POCKET};

static bool is_common(Share broken, uint64_t percent) {
    return broken.whole >= FEWEST_OF_A_KIND && is_over(broken, percent);
}

/* Whether a thing in the layer has a role, or is of a kind that the check can be trusted with. */
static bool holds_what_matters(const Kind *layer, CheckId check) {
    Table judged = {0};
    bool holds = false;
    for (size_t i = 0; !holds && i < layer->members.count; i++) {
        const StudiedThing *facts = member_facts(layer->members.items[i]);
        holds = facts->roles & IN_PLAY;
        if (holds || !facts->kind || facts->kind == layer ||
            facts->kind->tally.label == LABEL_TILE ||
            !table_add(&judged, &facts->kind, sizeof(void *)))
            continue;
        Share broken = kind_share_broken(facts->kind, check);
        holds = broken.whole >= FEWEST_OF_A_KIND && !is_over(broken, MANY);
    }
    table_free(&judged, NULL);
    return holds;
}

static bool is_a_layer_of_objects(const Kind *kind) {
    return !kind->tally.is_cells &&
           (kind->tally.label == LABEL_LAYER || kind->tally.label == LABEL_GROUP);
}

/* Some engines keep a level's logic in things that have no part at all, and these lie anywhere. */
static bool is_a_misplaced_controller(const Kind *kind) {
    bool is_bare = !kind->is_in_a_tree && !kind->roles && kind_is_telling(kind);
    unsigned broken = 0;
    for (size_t i = 0; is_bare && i < kind->members.count; i++) {
        Member member = kind->members.items[i];
        is_bare = !member_lead(member)->aspects &&
                  member_thing(member)->end == member_thing(member)->lead + 1;
        broken |= member_facts(member)->broken;
    }
    return is_bare && broken;
}

/* Pictures that physics knows nothing of, and layers of decoration, are in walls and out of reach
 * on purpose. */
static bool is_scenery(const Kind *kind) {
    static const CheckId OF_PLACING[] = {CHECK_BURIED, CHECK_UNREACHABLE, CHECK_OUTSIDE};
    bool is_a_layer = is_a_layer_of_objects(kind);
    bool is_called_so = is_a_layer && is_a_word_for(kind->tally.word, MEANING(MEANS_SCENERY));
    bool is_a_picture = kind_is_of_plain_pictures(kind);
    if (kind->roles || !kind_is_mostly(kind, kind->drawn) || !(is_a_layer || is_a_picture))
        return false;
    for (size_t i = 0; i < COUNT_OF(OF_PLACING); i++) {
        Share broken = kind_share_broken(kind, OF_PLACING[i]);
        if (is_called_so ? broken.part >= FEWEST_OF_A_KIND
                         : is_common(broken, MOST) &&
                               (is_a_picture || !holds_what_matters(kind, OF_PLACING[i])))
            return true;
    }
    return false;
}

static void find_scenery(Study *study) {
    FOR_EACH_KIND (kind, study) {
        bool is_a_controller = is_a_misplaced_controller(kind);
        if (!is_a_controller && !is_scenery(kind))
            continue;
        study_cast(study, ROLE_SCENERY, kind->selector,
                   is_a_controller ? "some have neither picture nor shape, and lie anywhere"
                                   : "many lie in walls, outside or out of reach");
        for (size_t i = 0; i < kind->members.count; i++) {
            StudiedThing *facts = member_facts(kind->members.items[i]);
            facts->is_checked = facts->is_checked && facts->roles & IN_PLAY;
            facts->broken = facts->is_checked ? facts->broken : 0;
        }
    }
}

/* A kind's things leave the count once they are sorted, so that they do not condemn their layer
 * too. */
static void sort_kind(Study *study, const Kind *kind, CheckId check) {
    Share broken = kind_share_broken(kind, check);
    if (!is_common(broken, MANY) || (check == CHECK_UNREACHABLE && kind->roles & IN_PLAY) ||
        (is_a_layer_of_objects(kind) && holds_what_matters(kind, check)))
        return;
    CheckSettings *settings = &study->game.checks[check];
    names_add(is_over(broken, MOST) ? &settings->except : &settings->warn, kind->selector,
              &study->arena);
    if (check == CHECK_UNREACHABLE && study->game.jump.height)
        study_note(study, check, "If lifts or springs lead to those, add them to climbs.");
    for (size_t i = 0; i < kind->members.count; i++)
        member_facts(kind->members.items[i])->broken &= ~BIT(check);
}

/* Whole layers go first, since that keeps the file short. */
static void sort_kinds(Study *study, CheckId check) {
    FOR_EACH_KIND (kind, study)
        if (is_a_layer_of_objects(kind))
            sort_kind(study, kind, check);
    FOR_EACH_KIND (kind, study)
        if (kind_is_telling(kind))
            sort_kind(study, kind, check);
}

static void sort_check(Study *study, CheckId check, Share broken, uint64_t many,
                       const char *of_what) {
    CheckSettings *settings = &study->game.checks[check];
    /* An open sky in each of two or three levels is no mistake that was made each time. */
    bool is_the_rule = check == CHECK_LEAK && broken.part > 1 && broken.part == broken.whole;
    settings->is_off = is_the_rule || is_common(broken, MOST);
    settings->is_warning = is_the_rule || is_common(broken, many);
    if (settings->is_warning)
        study_note(study, check, "%" PRIu64 " of %" PRIu64 " %s broke it.", broken.part,
                   broken.whole, of_what);
}

/* A walk that began at a guess says little about the game, so it counts only if most walks did. */
static Share levels_that_broke(const Study *study, CheckId check) {
    Share all = {0};
    Share entered = {0};
    for (size_t i = 0; i < study->levels.count; i++) {
        const StudiedLevel *level = study->levels.items[i];
        share_count(&all, level->scores[check].findings, level->is_a_level);
        share_count(&entered, level->scores[check].findings,
                    level->is_a_level && level->has_a_way_in);
    }
    bool is_a_walk = check == CHECK_LEAK || check == CHECK_POCKET;
    return is_a_walk && is_over((Share){entered.whole, all.whole}, MOST) ? entered : all;
}

/* A clone that lacks its large files has hardly any art, though the shapes of its things can be
 * checked. */
static bool lacks_its_art(const Study *study) {
    Share unreadable = {0};
    FOR_EACH_KIND (kind, study)
        if (kind_is_telling(kind) && kind->drawn && kind_share_broken(kind, CHECK_UNREADABLE).whole)
            share_count(&unreadable, kind_share_broken(kind, CHECK_UNREADABLE).part, 1);
    return is_common(unreadable, MOST);
}

void sort_out_exceptions(Study *study) {
    Trial trial = try_checks(study, &study->game, ~0U);
    for (size_t i = 0; i < COUNT_OF(OF_LEVELS); i++)
        sort_check(study, OF_LEVELS[i], levels_that_broke(study, OF_LEVELS[i]),
                   OF_LEVELS[i] == CHECK_POCKET ? MANY_WITH_POCKETS : MANY_LEVELS, "levels");
    sort_check(study, CHECK_BOUNCE, trial.of[CHECK_BOUNCE].things, MANY, "doors");
    if (!lacks_its_art(study)) {
        sort_kinds(study, CHECK_UNREADABLE);
    } else {
        names_add(&study->game.checks[CHECK_UNREADABLE].except, "*", &study->arena);
        study_note(study, CHECK_UNREADABLE,
                   "Most art could not be read. Remove this exception once it is there.");
    }
    if (!study->why[ROLE_SCENERY])
        find_scenery(study);
    for (size_t i = 0; i < COUNT_OF(OF_THINGS); i++)
        sort_kinds(study, OF_THINGS[i]);
    /* What may lie in a wall need not be reached there, so this check is tried anew. */
    try_checks(study, &study->game, BIT(CHECK_UNREACHABLE));
    sort_kinds(study, CHECK_UNREACHABLE);
}
