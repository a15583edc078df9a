/* Proposes rules for the kinds of thing that nearly always follow them. */
#include "base/path.h"
#include "init/guesses.h"
#include "init/vocabulary.h"

#include <inttypes.h>

/* The ways to take a thing, from the most telling on. A list ends with NULL. */
static const char *const IN_ANY_FORM[] = {"shape:", "", "area:", "point:", NULL};
static const char *const BY_ITS_FEET[] = {"shape:", "", "box:", NULL};

/* Some games paint their coins and spikes as tiles, and then say so in the name of the layer or the
 * tile. */
static bool is_painted_items(const Kind *kind) {
    return !kind->is_in_a_tree && kind->drawn && kind->tally.label != LABEL_PROPERTY &&
           has_a_word_of(kind->tally.word, ITEM_WORDS);
}

bool is_a_kind_of_thing(const Game *game, const Kind *kind) {
    /* In a large game, a rule for each rare kind would make the file long and say little. */
    uint64_t least = 1 + game->levels.count / 12;
    if (kind->role == ROLE_WALL || kind->role == ROLE_PLATFORM)
        return false;
    if (kind->tally.is_cells)
        return is_painted_items(kind);
    return kind->role || (kind->best_of * 2 > kind->tally.count &&
                          (kind->best_of >= least || kind->best_of >= 5));
}

static bool has_form(const Kind *kind, const char *prefix) {
    if (!strcmp(prefix, "shape:"))
        return kind->shaped * 2 > kind->tally.count;
    if (!strcmp(prefix, "box:"))
        return kind->drawn;
    return !*prefix || kind->is_in_a_tree;
}

/* Hand-placed things are seldom right to the pixel. */
static double slack_of(const Game *game) {
    return sh_most(1, round(game_cell_size(game).y / 16));
}

/* A few things of a small kind may well be bugs, though they are too many for a rule. */
static void note_near_miss(Game *game, const Draft *draft) {
    enum { FEW = 3 };
    const Evidence *evidence = &draft->evidence;
    if (evidence->error || evidence->failed > FEW || evidence->failed * 4 > evidence->things ||
        !evidence->things)
        return;
    LIST_ADD(&game->near_misses,
             arena_format(&game->arena,
                          "'%s' is left out of \"%s\", as only %" PRIu64 " of %" PRIu64
                          " pass; add it to see the others",
                          draft->a.items[0], draft->name, evidence->things - evidence->failed,
                          evidence->things));
}

/* The first form in which the kind passes the rule, or NULL. Adds how many things do. */
static const char *passing_form(Game *game, const Kind *kind, Draft draft, const char *const *forms,
                                uint64_t *things) {
    Draft first = {0};
    for (; *forms; forms++) {
        if (!has_form(kind, *forms))
            continue;
        draft.a = one_name(&game->arena, with_prefix(game, *forms, kind->selector));
        if (nearly_all_pass(try_draft(game, &draft, (Scope){kind, .gives_up = true}))) {
            *things += draft.evidence.things;
            return draft.a.items[0];
        }
        if (!first.evidence.things)
            first = draft;
        /* A node that lies in a wall is not let off because its mere position is free. */
        if (kind->is_in_a_tree && !draft.evidence.error && draft.evidence.things)
            break;
    }
    note_near_miss(game, &first);
    return NULL;
}

typedef bool Suits(const Kind *kind);

/* Sets `a` to the kinds that pass, and returns how many things those have. */
static uint64_t choose_kinds(Game *game, Draft *draft, const char *const *forms, Suits *suits) {
    Strings passing = {0};
    uint64_t things = 0;
    for (size_t i = 0; draft->b.count && i < game->kinds.count; i++) {
        const Kind *kind = game->kinds.items[i];
        if (!is_a_kind_of_thing(game, kind) || (suits && !suits(kind)))
            continue;
        const char *selector = passing_form(game, kind, *draft, forms, &things);
        if (selector)
            LIST_ADD(&passing, selector);
    }
    draft->a = names_of(&game->arena, &passing);
    free(passing.items);
    return things;
}

/* A game that is right to the pixel is held to that. */
static void propose_strictest(Game *game, Draft draft) {
    if (!draft.a.count)
        return;
    Draft strict = draft;
    strict.tolerance = strict.clearance = 0;
    if (draft.tolerance > 0 &&
        try_draft(game, &strict, (Scope){0})->failed <= try_draft(game, &draft, (Scope){0})->failed)
        draft = strict;
    LIST_ADD(&game->rules, draft);
}

void propose_clear(Game *game) {
    Draft draft = {"things are clear of the walls", .b = names_of(&game->arena, &game->walls),
                   .tolerance = slack_of(game)};
    choose_kinds(game, &draft, IN_ANY_FORM, NULL);
    propose_strictest(game, draft);
}

static Names floors_of(Game *game) {
    return names_joined(&game->arena, names_of(&game->arena, &game->walls),
                        names_of(&game->arena, &game->platforms));
}

/* Seen from above, a few things stand on a wall by chance. Seen from the side, many do. */
void propose_standing(Game *game) {
    Draft draft = {"things stand on the ground", .b = floors_of(game), .expect = "stands",
                   .tolerance = slack_of(game), .clearance = slack_of(game)};
    size_t near_misses = game->near_misses.count;
    uint64_t standing = choose_kinds(game, &draft, BY_ITS_FEET, NULL);
    uint64_t all = 0;
    bool a_start_stands = false;
    for (size_t i = 0; i < game->kinds.count; i++) {
        Kind *kind = game->kinds.items[i];
        all += is_a_kind_of_thing(game, kind) ? kind->tally.count : 0;
        for (size_t k = 0; k < draft.a.count; k++)
            kind->stands |= selector_spells_out(draft.a.items[k], kind->tally.word);
        a_start_stands |= kind->stands && kind->role == ROLE_START && kind->tally.count > 1;
    }
    game->is_seen_from_the_side =
        standing && (a_start_stands || (standing > 1 && standing * 20 >= all) ||
                     (draft.a.count > 1 && standing >= 15));
    if (game->is_seen_from_the_side)
        propose_strictest(game, draft);
    else
        game->near_misses.count = near_misses;
}

static bool does_not_stand(const Kind *kind) {
    return !kind->stands && kind->drawn;
}

/* Spikes and lamps may hang from a ceiling or a wall, and still must not float. */
void propose_attached(Game *game) {
    Draft draft = {"things are attached to the ground", .b = floors_of(game), .expect = "hit",
                   .clearance = slack_of(game) + 1};
    if (game->is_seen_from_the_side)
        choose_kinds(game, &draft, BY_ITS_FEET, does_not_stand);
    propose_strictest(game, draft);
}

void propose_within_level(Game *game) {
    Draft draft = {"things lie within the level", .b = one_name(&game->arena, "level:bounds"),
                   .expect = "inside", .tolerance = slack_of(game)};
    choose_kinds(game, &draft, IN_ANY_FORM, NULL);
    propose_strictest(game, draft);
}

static bool is_worth_reaching(const Kind *kind) {
    return kind->role != ROLE_START;
}

void propose_reachable(Game *game) {
    Draft draft = draft_of_a_walk(game, "reachable");
    draft.name = "things can be reached";
    if (!game->body)
        return;
    choose_kinds(game, &draft, (const char *const[]){"area:", "shape:", "", "point:", NULL},
                 is_worth_reaching);
    propose_strictest(game, draft);
}

static bool holds_no_copies(Game *game, const Kind *kind, const char *selector) {
    Draft draft = {.a = one_name(&game->arena, selector), .expect = "unique"};
    draft.b = draft.a;
    return nearly_all_pass(try_draft(game, &draft, (Scope){.kind = kind}));
}

/* Any thing may be pasted twice, however rare its kind, so whole layers are taken where they can
 * be. */
void propose_unique(Game *game) {
    Strings passing = {0};
    for (size_t i = 0; i < game->kinds.count; i++) {
        if (game->kinds.items[i]->tally.label != LABEL_INSTANCE)
            continue;
        const char *instances =
            with_prefix(game, "point:*", path_extension(game->kinds.items[i]->tally.word));
        if (holds_no_copies(game, NULL, instances))
            LIST_ADD(&passing, instances);
        break;
    }
    for (int by_layer = 1; by_layer >= 0 && !passing.count; by_layer--) {
        for (size_t i = 0; i < game->kinds.count; i++) {
            const Kind *kind = game->kinds.items[i];
            bool is_tried = by_layer ? kind->tally.label == LABEL_LAYER && !kind->tally.is_cells
                                     : !kind->tally.is_cells && is_a_kind_of_thing(game, kind);
            /* A wall that is there twice does no harm. */
            const char *selector = is_tried ? without_walls(game, kind->selector, false) : NULL;
            if (is_tried && kind->tally.count > 1 && holds_no_copies(game, kind, selector))
                LIST_ADD(&passing, selector);
        }
    }
    Names all = names_of(&game->arena, &passing);
    propose_strictest(game,
                      (Draft){"nothing is there twice", .a = all, .b = all, .expect = "unique"});
    free(passing.items);
}

static bool has_shapes_and_art(const Kind *kind) {
    return kind->shaped * 2 > kind->tally.count && kind->drawn * 2 > kind->tally.count;
}

void propose_shapes_on_art(Game *game) {
    Draft draft = {"collision shapes lie on their art", .expect = "hit", .own = true};
    Strings shapes = {0};
    Strings art = {0};
    for (size_t i = 0; i < game->kinds.count; i++) {
        const Kind *kind = game->kinds.items[i];
        if (!is_a_kind_of_thing(game, kind) || !has_shapes_and_art(kind))
            continue;
        draft.b = one_name(&game->arena, kind->selector);
        const char *selector =
            passing_form(game, kind, draft, (const char *const[]){"shape:", NULL}, &(uint64_t){0});
        if (selector) {
            LIST_ADD(&shapes, selector);
            LIST_ADD(&art, kind->selector);
        }
    }
    draft.a = names_of(&game->arena, &shapes);
    draft.b = names_of(&game->arena, &art);
    propose_strictest(game, draft);
    free(shapes.items);
    free(art.items);
}

/* An engine puts a new body on its first physics layer, which is easily left as it is. */
void propose_solid_bodies(Game *game) {
    if (!game->physics || game->has_walls_on_any_layer)
        return;
    Draft draft = {
        "static bodies are on the layer of the walls",
        .a = one_name(&game->arena, with_prefix(game, "shape:", game->physics->is_static)),
        .expect = "hit", .own = true};
    for (size_t i = 0; i <= game->walls.count; i++) {
        draft.b =
            i < game->walls.count ? one_name(&game->arena, game->walls.items[i]) : floors_of(game);
        if (nearly_all_pass(try_draft(game, &draft, (Scope){0}))) {
            LIST_ADD(&game->rules, draft);
            return;
        }
    }
}
