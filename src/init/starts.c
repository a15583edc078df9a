/* Guesses which character is the player, where it starts, and what ends a level. */
#include "base/path.h"
#include "init/guesses.h"

#include <inttypes.h>

enum {
    PLAYER_WORDS = MEANING(MEANS_PLAYER),
    START_WORDS = PLAYER_WORDS | MEANING(MEANS_START),
};

static bool is_rare_in_a_level(const Kind *kind) {
    return kind->tally.count <= MOST_STARTS_A_LEVEL * kind->levels;
}

/* How much speaks for a kind's being the player. Its name comes first, and then how many levels
 * have it. */
static uint64_t claim_to_be_the_player(const Study *study, const Kind *kind) {
    if (!kind_is_telling(kind) || !kind_is_mostly(kind, kind->moving))
        return 0;
    const char *name = kind->tally.word;
    uint64_t by_name =
        (uint64_t)has_a_word_for(name, PLAYER_WORDS) + is_a_word_for(name, PLAYER_WORDS);
    if (kind->roles & BIT(ROLE_STARTS))
        by_name++;
    if (by_name ? !is_rare_in_a_level(kind) && by_name == 1 : kind->tally.count > kind->levels)
        return 0;
    return by_name * study->levels.count + kind->levels;
}

static const Kind *players_kind(const Study *study) {
    const Kind *best = NULL;
    FOR_EACH_KIND (kind, study)
        if (claim_to_be_the_player(study, kind) > (best ? claim_to_be_the_player(study, best) : 0))
            best = kind;
    return best;
}

/* The character that is the root of this file, or with NULL of one that is named like
 * the player. */
static Player saved_character(const Study *study, const char *file) {
    FileStamp wanted;
    FileStamp stamp;
    const Scene *scene;
    for (SceneCursor cursor = {0}; (scene = level_set_next(&study->set, &cursor));) {
        if (!scene->root || scene->name || !scene_thing(scene, scene->root)->moves)
            continue;
        if (file ? file_stamp(file, &wanted) && file_stamp(scene->file, &stamp) &&
                       is_same_file(wanted, stamp)
                 : is_a_word_for(path_base_name(scene->file), PLAYER_WORDS))
            return (Player){scene, scene->root};
    }
    return (Player){0};
}

/* A game that puts its player into a level by a script has it only as a scene of its own. */
static const Kind *placed_player(const Study *study) {
    const Kind *kind = players_kind(study);
    bool is_sure =
        kind && (kind->roles & BIT(ROLE_STARTS) || has_a_word_for(kind->tally.word, PLAYER_WORDS));
    return is_sure || !saved_character(study, NULL).scene ? kind : NULL;
}

Player find_player(Study *study) {
    const Kind *kind = placed_player(study);
    if (!kind)
        return saved_character(study, NULL);
    for (size_t i = 0; i < kind->members.count; i++) {
        Member member = kind->members.items[i];
        if (!member_thing(member)->moves)
            continue;
        const char *prefab = member_thing(member)->prefab;
        Player saved = prefab ? saved_character(study, prefab) : (Player){0};
        return saved.scene ? saved : (Player){member.level->scene, member.thing};
    }
    return (Player){0};
}

/* Whether a thing of the kind is larger than a place to stand. Art may be of any size. */
static bool marks_zones(const Kind *kind) {
    uint64_t zones = 0;
    for (size_t i = 0;
         !kind->is_in_a_tree && (!kind->drawn || kind->shaped) && i < kind->members.count; i++) {
        Member member = kind->members.items[i];
        const SceneEntry *last = &member.level->scene->entries.items[member_thing(member)->end - 1];
        const SpritehitFigure *shape = last->part_count ? last->parts->shape : NULL;
        zones += shape &&
                 sh_most(shape->w, shape->h) > LARGEST_START * scene_cell_size(member.level->scene);
    }
    return kind_is_mostly(kind, zones);
}

/* A name that a single thing has may say what it is, though a class would say it better. */
static bool could_be_a_marker(const Kind *kind) {
    bool says_what_it_is = kind->best_of || kind->tally.is_cells || kind->tally.label == LABEL_NAME;
    return says_what_it_is && kind->tally.label != LABEL_PROPERTY &&
           !(kind->roles & (BIT(ROLE_STARTS) | BIT(ROLE_GOALS))) && !marks_zones(kind) &&
           (!kind->tally.is_cells || is_rare_in_a_level(kind));
}

static bool is_placed(const Kind *kind) {
    Member first = kind->members.items[0];
    return kind->tally.is_cells || thing_is_placed(first.level->scene, first.thing);
}

static void cast_kind(Study *study, Role role, const Kind *kind, const char *why) {
    study_cast(study, role, kind->selector, why);
    study_mark_roles(study);
}

/* The levels with walls that have a thing of the kind. */
static Share levels_with(const Study *study, const Kind *kind) {
    Share share = {kind->levels, 0};
    for (size_t i = 0; i < study->levels.count; i++)
        share.whole +=
            study->levels.items[i]->roles & BIT(ROLE_WALLS) || !study->game.roles[ROLE_WALLS].count;
    return share;
}

/* A warp or a script may well be called Exit, so a name counts against a class only if most levels
 * have it. */
static bool is_known_by(const Study *study, const Kind *kind) {
    bool is_of_a_class = false;
    for (size_t i = 0; i < kind->members.count; i++) {
        const Kind *best = member_facts(kind->members.items[i])->kind;
        is_of_a_class |= best && (best->tally.label == LABEL_INSTANCE ||
                                  (best->tally.label == LABEL_CLASS && !best->is_in_a_tree));
    }
    return kind_is_telling(kind) || !is_of_a_class || is_over(levels_with(study, kind), MOST);
}

typedef bool IsCalledSo(Study *study, const Kind *kind);

/* The kinds that say best what their things are go first, so that no thing is named one by one. */
static void cast_by_name(Study *study, Role role, IsCalledSo *is_called_so) {
    for (int is_telling = 1; is_telling >= 0; is_telling--)
        FOR_EACH_KIND (kind, study)
            if (kind_is_telling(kind) == is_telling && could_be_a_marker(kind) && !kind->moving &&
                is_placed(kind) && is_called_so(study, kind) && is_known_by(study, kind))
                cast_kind(study, role, kind, "by their names");
}

/* A mere "spawn" may as well be where monsters appear. Those are many, and come in zones. */
static bool is_called_a_start(Study *study, const Kind *kind) {
    const char *name = kind_name(kind, &study->arena);
    return is_a_word_for(name, START_WORDS | MEANING(MEANS_SPAWN)) &&
           (has_a_word_for(name, START_WORDS) || is_rare_in_a_level(kind));
}

void guess_starts_by_name(Study *study) {
    if (study->why[ROLE_STARTS])
        return;
    const Kind *player = placed_player(study);
    if (player)
        cast_kind(study, ROLE_STARTS, player, "the character that is the player");
    cast_by_name(study, ROLE_STARTS, is_called_a_start);
}

/* A team may write the same word as the class of some things, and as the name of others. */
static const Kind *twin_of(Study *study, const Kind *kind) {
    LabelKind other = kind->tally.label == LABEL_CLASS ? LABEL_NAME : LABEL_CLASS;
    const Kind *twin = (Kind *)tallies_find(&study->census, other, kind->tally.word, false);
    bool has_one = twin && (kind->tally.label == LABEL_CLASS || kind->tally.label == LABEL_NAME);
    return has_one && !kind->is_in_a_tree ? twin : NULL;
}

static size_t count_in_level(const Kind *kind, const StudiedLevel *level, size_t *cursor) {
    size_t count = 0;
    for (; kind && *cursor < kind->members.count && kind->members.items[*cursor].level == level;
         ++*cursor)
        count += member_uses(kind->members.items[*cursor]);
    return count;
}

/* The levels with walls that have just one thing of the kind or of its twin. */
static Share levels_with_just_one(Study *study, const Kind *kind) {
    const Kind *twin = twin_of(study, kind);
    size_t cursors[2] = {0};
    Share share = {0};
    for (size_t i = 0; i < study->levels.count; i++) {
        const StudiedLevel *level = study->levels.items[i];
        size_t own = count_in_level(kind, level, &cursors[0]);
        size_t of_twin = count_in_level(twin, level, &cursors[1]);
        share_count(&share, (own ? own : of_twin) == 1, level->roles & BIT(ROLE_WALLS) ? 1 : 0);
    }
    return share;
}

/* Of the kinds that a level has once, designers place the start first and the goal last. */
static void cast_by_structure(Study *study, Role role) {
    const Kind *best = NULL;
    Share share = {0};
    FOR_EACH_KIND (kind, study) {
        if (kind->levels < 2 || kind->tally.is_cells || kind->tally.label == LABEL_LAYER ||
            kind->roles & BIT(ROLE_WALLS) || kind->moving || !could_be_a_marker(kind) ||
            !is_placed(kind))
            continue;
        /* One of a level's doors may be named as its way in, but doors as such are no starts. */
        if (kind->roles & BIT(ROLE_DOORS) && kind_is_telling(kind))
            continue;
        Share once = levels_with_just_one(study, kind);
        if (once.part >= FEWEST_OF_A_KIND &&
            is_at_least(once, role == ROLE_STARTS ? USUALLY : NEARLY_ALL) &&
            (!best || (kind->tally.order < best->tally.order) == (role == ROLE_STARTS))) {
            best = kind;
            share = once;
        }
    }
    const char *why = arena_format(&study->arena, "%" PRIu64 " of %" PRIu64 " levels have just one",
                                   share.part, share.whole);
    if (best)
        cast_kind(study, role, best, why);
    if (best && twin_of(study, best) && !(twin_of(study, best)->roles & BIT(role)))
        cast_kind(study, role, twin_of(study, best), why);
}

static bool is_called_a_goal(Study *study, const Kind *kind) {
    const char *name = kind_name(kind, &study->arena);
    bool may_be_an_arrival = study->game.door_kind_count && kind->tally.label == LABEL_NAME &&
                             !is_over(levels_with(study, kind), MOST);
    return !(kind->roles & BIT(ROLE_DOORS)) && !may_be_an_arrival && is_rare_in_a_level(kind) &&
           is_a_word_for(name, MEANING(MEANS_GOAL) | MEANING(MEANS_DOOR)) &&
           has_a_word_for(name, MEANING(MEANS_GOAL));
}

/* A world that is joined by doors begins in one place, which is likely to be in its first level. */
static void cast_the_only_single_thing(Study *study) {
    const Kind *single = NULL;
    size_t singles = 0;
    FOR_EACH_KIND (kind, study) {
        if (kind->tally.count == 1 && kind->best_of && !kind->roles && could_be_a_marker(kind)) {
            single = kind;
            singles++;
        }
    }
    if (singles == 1 && single->members.items[0].level == study->levels.items[0] &&
        levels_with(study, single).whole >= FEWEST_OF_A_KIND)
        cast_kind(study, ROLE_STARTS, single, "nothing else is there just once in the whole game");
}

void guess_starts_and_goals(Study *study) {
    if (!study->why[ROLE_GOALS])
        cast_by_name(study, ROLE_GOALS, is_called_a_goal);
    if (!study->why[ROLE_STARTS])
        cast_by_structure(study, ROLE_STARTS);
    if (!study->why[ROLE_STARTS] && study->game.door_kind_count)
        cast_the_only_single_thing(study);
    if (!study->why[ROLE_GOALS] && !study->game.door_kind_count)
        cast_by_structure(study, ROLE_GOALS);
}
