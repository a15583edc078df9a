/* Guesses what the player gets through, stands on or must keep off, though it may look like
 * a wall. */
#include "init/guesses.h"

/* Where the engine's physics gives the walls, it also says which of them are one-way. */
static void guess_platforms(Study *study) {
    FOR_EACH_KIND (kind, study) {
        /* A layer called Platforms that is the only wall is the ground itself. */
        bool is_all_the_walls = kind->roles & BIT(ROLE_WALLS) && kind->tally.label == LABEL_LAYER;
        bool names_single_things =
            kind->tally.label == LABEL_NAME &&
            (!kind_is_telling(kind) || strpbrk(kind->tally.word, "0123456789"));
        if (!kind->is_in_a_tree && !is_all_the_walls && !names_single_things &&
            !kind_has_values(kind) &&
            is_a_word_for(kind_name(kind, &study->arena), MEANING(MEANS_PLATFORM)) &&
            !(kind->roles & BIT(ROLE_PLATFORMS))) {
            study_cast(study, ROLE_PLATFORMS, solid_form(study, kind), "by their names");
            study_mark_roles(study);
        }
    }
}

static bool says_what_it_is(const Kind *kind) {
    return kind_is_telling(kind) || kind->tally.is_cells || kind->tally.label == LABEL_INSTANCE;
}

static void guess_gates(Study *study) {
    FOR_EACH_KIND (kind, study)
        if (kind->roles & BIT(ROLE_WALLS) && says_what_it_is(kind) && !kind_has_values(kind) &&
            has_a_word_for(kind_name(kind, &study->arena), MEANING(MEANS_GATE)))
            study_cast(study, ROLE_GATES, kind->selector,
                       "they are solid, but named like something that opens or breaks");
}

/* A hazard that shuts the only way on can be passed in the game, by a jump or by good timing. */
static void guess_hazards(Study *study) {
    Game tried = study->game;
    FOR_EACH_KIND (kind, study)
        if (says_what_it_is(kind) && !kind->moving && !kind_has_values(kind) &&
            has_a_word_for(kind_name(kind, &study->arena), MEANING(MEANS_HAZARD)))
            names_add(&tried.roles[ROLE_HAZARDS], kind->selector, &study->arena);
    const unsigned walks = BIT(CHECK_UNREACHABLE) | BIT(CHECK_DOOR) | BIT(CHECK_NO_START);
    Names hazards = tried.roles[ROLE_HAZARDS];
    if (!hazards.count)
        return;
    if (try_checks(study, &tried, walks).findings >
        try_checks(study, &study->game, walks).findings) {
        study->why[ROLE_HAZARDS] = arena_format(
            &study->arena, "'%s' is named like one, but the player must pass it", hazards.items[0]);
        return;
    }
    for (size_t i = 0; i < hazards.count; i++)
        study_cast(study, ROLE_HAZARDS, hazards.items[i], "by their names, and they shut no way");
}

void guess_passages(Study *study) {
    if (!study->why[ROLE_PLATFORMS])
        guess_platforms(study);
    if (!study->why[ROLE_GATES])
        guess_gates(study);
    if (!study->why[ROLE_HAZARDS])
        guess_hazards(study);
}
