/* Learns what the things of a game nearly always do, for the checks that must be told. */
#include "init/guesses.h"

static double slack_of(const Study *study) {
    return sh_most(1, round(study_cell_size(study).y / SLACKS_IN_A_CELL));
}

/* The things that break the check, though their kind as a whole keeps to it. */
static uint64_t count_strays(Study *study, CheckId check) {
    uint64_t strays = 0;
    try_checks(study, &study->game, BIT(check));
    FOR_EACH_KIND (kind, study) {
        Share broken = kind_is_telling(kind) ? kind_share_broken(kind, check) : (Share){0};
        strays += is_over(broken, MANY) ? 0 : broken.part;
    }
    return strays;
}

/* Some teams drop their markers only roughly into place, and a wider tolerance then ends many
 * findings. */
static void learn_tolerance(Study *study, CheckId check) {
    Question *question = &study->game.checks[check].question;
    question->tolerance = slack_of(study);
    uint64_t strictly = count_strays(study, check);
    if (strictly < FEWEST_OF_A_KIND)
        return;
    question->tolerance = floor(study_cell_size(study).y * ROUGH / 100);
    if (!is_over(the_rest((Share){count_strays(study, check), strictly}), MANY))
        question->tolerance = slack_of(study);
}

void learn_slack(Study *study) {
    learn_tolerance(study, CHECK_BURIED);
    learn_tolerance(study, CHECK_OUTSIDE);
    /* What may lie so deep in a wall is reached from the wall's face. */
    double depth = study->game.checks[CHECK_BURIED].question.tolerance;
    if (depth > slack_of(study))
        study->game.checks[CHECK_UNREACHABLE].question.query.clearance = depth;
}

static bool is_placed_often(const Kind *kind) {
    return kind_is_telling(kind) && kind->tally.label != LABEL_LAYER &&
           !kind_is_of_plain_pictures(kind) &&
           !(kind->roles &
             ~(BIT(ROLE_STARTS) | BIT(ROLE_GOALS) | BIT(ROLE_DOORS) | BIT(ROLE_HAZARDS))) &&
           kind->best_of >= FEWEST_OF_A_KIND;
}

/* Keeps in the list only the kinds of which nearly all passed the check. */
static void keep_those_that_pass(Study *study, CheckId check, Names *list) {
    Names tried = *list;
    *list = (Names){0};
    FOR_EACH_KIND (kind, study) {
        if (!names_have(tried, kind->selector))
            continue;
        Share passing = the_rest(kind_share_broken(kind, check));
        if (passing.whole >= FEWEST_OF_A_KIND && is_at_least(passing, NEARLY_ALL))
            names_add(list, kind->selector, &study->arena);
    }
}

void learn_what_stands(Study *study) {
    if (!study->is_seen_from_the_side)
        return;
    Game tried = study->game;
    CheckSettings *afloat = &tried.checks[CHECK_AFLOAT];
    afloat->question.tolerance = afloat->question.query.clearance = slack_of(study);
    FOR_EACH_KIND (kind, study)
        if (is_placed_often(kind))
            names_add(&afloat->chosen, kind->selector, &study->arena);
    try_checks(study, &tried, BIT(CHECK_AFLOAT));
    keep_those_that_pass(study, CHECK_AFLOAT, &afloat->chosen);
    /* Spikes and lamps may hang from a ceiling or a wall, and still must not float. */
    Names stand = afloat->chosen;
    afloat->chosen = (Names){0};
    FOR_EACH_KIND (kind, study)
        if (is_placed_often(kind) && kind->drawn && !names_have(stand, kind->selector))
            names_add(&afloat->attached, kind->selector, &study->arena);
    try_checks(study, &tried, BIT(CHECK_AFLOAT));
    keep_those_that_pass(study, CHECK_AFLOAT, &afloat->attached);
    afloat->chosen = stand;
    if (stand.count || afloat->attached.count)
        study->game = tried;
}

/* Some games paint their coins as tiles, and then say so in the name of the layer or the tile. */
void learn_painted_items(Study *study) {
    static const CheckId CHECKS_OF_ITEMS[] = {CHECK_BURIED, CHECK_UNREACHABLE};
    Names items = {0};
    FOR_EACH_KIND (kind, study)
        if (kind->tally.is_cells && !kind->roles && kind->drawn &&
            is_a_word_for(kind_name(kind, &study->arena), MEANING(MEANS_ITEM)))
            names_add(&items, kind->selector, &study->arena);
    for (size_t i = 0; items.count && i < COUNT_OF(CHECKS_OF_ITEMS); i++) {
        Names *chosen = &study->game.checks[CHECKS_OF_ITEMS[i]].chosen;
        *chosen = items;
        try_checks(study, &study->game, BIT(CHECKS_OF_ITEMS[i]));
        keep_those_that_pass(study, CHECKS_OF_ITEMS[i], chosen);
    }
}

/* An engine puts a new body on its first physics layer, which is easily left as it is. */
void learn_static_bodies(Study *study) {
    Player player = find_player(study);
    if (!player.scene)
        return;
    Game tried = study->game;
    const char *bodies =
        arena_format(&study->arena, "shape:%s", player.scene->physics_terms->is_static);
    uint64_t count = study_count(study, bodies);
    names_add(&tried.checks[CHECK_PHYSICS].chosen, bodies, &study->arena);
    Share broken = {try_checks(study, &tried, BIT(CHECK_PHYSICS)).of[CHECK_PHYSICS].things.part,
                    count};
    if (count >= FEWEST_OF_A_KIND && is_at_least(the_rest(broken), USUALLY))
        study->game = tried;
}
