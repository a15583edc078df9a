#include "game/checks.h"

#include "read/shapes.h"
#include "stage/roles.h"

/* A side of a row is a set of these bits: one for each role, and one for each list of the check. */
enum {
    WALLS = 1 << ROLE_WALLS,
    STARTS = 1 << ROLE_STARTS,
    GOALS = 1 << ROLE_GOALS,
    DOORS = 1 << ROLE_DOORS,
    HAZARDS = 1 << ROLE_HAZARDS,
    THINGS = 1 << ROLE_THINGS,
    LEVEL = 1 << ROLE_LEVEL,
    WAYS_IN = 1 << ROLE_WAYS_IN,
    EXITS = 1 << ROLE_EXITS,
    HIT_BOXES = 1 << ROLE_HIT_BOXES,
    THEIR_ART = 1 << ROLE_ART,
    WALL_CELLS = 1 << ROLE_WALL_CELLS,
    FLOORS = WALLS | 1 << ROLE_PLATFORMS | 1 << ROLE_GATES,
    FOR = 1 << ROLE_COUNT,
    FOR_OR_LEVEL = FOR << 1,
    ATTACHED = FOR << 2,
    BODY = FOR << 3,
    STARTS_OR_DOORS = FOR << 4,
    JUMP = FOR << 5,
};

enum { TAKES_CELLS = 1, IS_FOR_EACH_DOOR = 2, OWN = 4, TOUCHING = 8, DEFERS = 16 };

typedef struct Row {
    CheckId check;
    RuleKindId kind;
    unsigned a, b;
    unsigned needs;        /* what the project file must give */
    const char *complaint; /* NULL where the kind of rule has the words */
    unsigned traits;
    unsigned but; /* the roles that `a` leaves out */
} Row;

/*
 * They run in this order, so that of two findings that are one mistake, the cause comes first and
 * stands for both. `unreadable` is last, since it reports the art that all the others needed.
 */
static const Row ROWS[] = {
    {CHECK_NO_WALLS, RULE_PRESENT, STARTS | GOALS | DOORS, WALLS, WALLS,
     .complaint = "the level has no wall, so the player can walk through everything"},
    {CHECK_OUTSIDE, RULE_WITHIN, THINGS | FOR, LEVEL, .needs = 0},
    {CHECK_NO_START, RULE_PRESENT, LEVEL, WAYS_IN, STARTS_OR_DOORS,
     .complaint = "the level has no start, and no door leads into it"},
    {CHECK_NO_START, RULE_ROOM, STARTS, WALLS, .needs = STARTS | WALLS | BODY},
    {CHECK_NO_GOAL, RULE_PRESENT, LEVEL, EXITS, GOALS,
     .complaint = "the level has no goal and no door, so the player cannot finish it"},
    {CHECK_BURIED, RULE_FREE, THINGS | FOR, WALLS, WALLS, .complaint = "lies in a wall"},
    {CHECK_DOOR, RULE_ARRIVES, 0, WALLS, DOORS, .traits = IS_FOR_EACH_DOOR},
    {CHECK_BOUNCE, RULE_FREE, 0, DOORS, DOORS,
     "is on or beside a door, which sends the player straight on", .traits = IS_FOR_EACH_DOOR},
    {CHECK_UNREACHABLE, RULE_REACHABLE, GOALS | DOORS, WALLS, WALLS | BODY,
     .complaint = "cannot be reached by the player"},
    {CHECK_UNREACHABLE, RULE_REACHABLE, THINGS | FOR, WALLS, WALLS | BODY,
     "cannot be reached by the player", DEFERS, .but = STARTS | GOALS | DOORS | HAZARDS},
    {CHECK_TRAP, RULE_ESCAPABLE, EXITS, WALLS, WALLS | BODY | JUMP,
     .complaint = "is a trap, from which the player can neither go on nor die"},
    {CHECK_LEAK, RULE_ENCLOSED, FOR_OR_LEVEL, WALLS, WALLS | BODY,
     .complaint = "is where the player can walk out of the level"},
    {CHECK_PHYSICS, RULE_PHYSICS, THINGS, WALLS, .needs = WALLS},
    {CHECK_PHYSICS, RULE_AMONG, FOR, FLOORS, WALLS | FOR,
     .complaint = "is solid, but on none of the physics layers that the walls are on"},
    {CHECK_NO_COLLISION, RULE_WALLED, FOR, FLOORS | HAZARDS, WALLS | FOR,
     "looks solid, but the player can walk through it", .traits = TAKES_CELLS},
    {CHECK_STRAY_WALL, RULE_AMONG, FOR, FLOORS | HAZARDS, WALLS | FOR,
     .complaint = "is a wall tile, but lies outside the layer of walls and so blocks nothing"},
    {CHECK_STRAY_WALL, RULE_AMONG, WALL_CELLS, FOR, WALLS | FOR,
     .complaint = "is no wall tile, but lies in the layer of walls and so blocks the player"},
    {CHECK_HIT_BOX, RULE_HIT, HIT_BOXES, THEIR_ART, 0, "has a collision shape that is off its art",
     .traits = OWN},
    {CHECK_AFLOAT, RULE_STANDS, FOR, FLOORS, WALLS | FOR,
     .complaint = "does not stand on the ground"},
    {CHECK_AFLOAT, RULE_HIT, ATTACHED, FLOORS, WALLS | ATTACHED,
     "floats, and is attached to nothing", .traits = TOUCHING},
    {CHECK_COPY, RULE_UNIQUE, THINGS | FOR, THINGS | FOR,
     .complaint = "is there twice, as a copy of "},
    {CHECK_POCKET, RULE_CONNECTED, FOR_OR_LEVEL, WALLS, WALLS | BODY,
     .complaint = "is floor that the player cannot get to"},
    {CHECK_UNREADABLE, RULE_READABLE, LEVEL, LEVEL, .needs = 0},
};

static const char *row_lacks(const Game *game, const Row *row) {
    const CheckSettings *check = &game->checks[row->check];
    for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
        if (row->needs >> role & 1 && !game->roles[role].count &&
            !(role == ROLE_GOALS && game->doors_end_levels))
            return ROLE_NAMES[role];
    if (row->needs & STARTS_OR_DOORS && !game->roles[ROLE_STARTS].count &&
        !game->roles[ROLE_DOORS].count)
        return ROLE_NAMES[ROLE_STARTS];
    if (row->needs & BODY && !game->body)
        return "body";
    if (row->needs & JUMP && !game->jump.height)
        return "jump";
    if (row->needs & FOR && !check->chosen.count)
        return "for";
    return row->needs & ATTACHED && !check->attached.count ? "attached" : NULL;
}

const char *check_lacks(const Game *game, CheckId id) {
    const char *first = NULL;
    for (const Row *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
        if (row->check != id)
            continue;
        if (!row_lacks(game, row))
            return NULL;
        first = first ? first : row_lacks(game, row);
    }
    return first;
}

static Names side_of(unsigned side, const CheckSettings *check, Arena *arena) {
    Names names = {0};
    if (side & FOR_OR_LEVEL)
        side = check->chosen.count ? FOR : LEVEL;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (side >> role & 1)
            names = names_joined(arena, names, role_selector(role));
    if (side & FOR)
        names = names_joined(arena, names, check->chosen);
    return side & ATTACHED ? names_joined(arena, names, check->attached) : names;
}

/* Without a body, a door is still held to landing on a free pixel. */
static const StandIn *body_of_one_pixel(Arena *arena) {
    SpriteSpec *pixel = ARENA_NEW(arena, SpriteSpec, 1);
    Error unused;
    spec_init(pixel);
    spec_set_sized_shape(pixel, arena, SPRITEHIT_RECT, (SpritehitVector){1, 1}, &unused);
    return arena_copy(arena, &(StandIn){pixel->label = "a pixel", pixel, .part_count = 1},
                      sizeof(StandIn));
}

/* Scenery is left out of role:things already, but a check's own lists may name some. */
static Names exceptions_of(const Row *row, const Game *game, Arena *arena) {
    const CheckSettings *check = &game->checks[row->check];
    unsigned but =
        row->but | (row->a & (FOR | ATTACHED) && !(row->a & THINGS) ? 1U << ROLE_SCENERY : 0);
    Names names = check->except;
    for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
        if (but >> role & 1)
            names = names_joined(arena, names, game->roles[role]);
    return names;
}

static Rule rule_of(const Row *row, const Game *game, size_t first_rule, Arena *arena) {
    const CheckSettings *check = &game->checks[row->check];
    Standard standard = {
        row->complaint,
        (int)row->check,
        first_rule,
        row->traits & TAKES_CELLS,
        exceptions_of(row, game, arena),
        check->warn,
        &check->except_levels,
        row->traits & DEFERS,
        names_joined(arena, game->checks[CHECK_BURIED].except, game->checks[CHECK_OUTSIDE].except)};
    Rule rule = {CHECKS[row->check].name,
                 .where = arena_format(arena, "the check %s", CHECKS[row->check].name),
                 .a = side_of(row->a, check, arena),
                 .b = side_of(row->b, check, arena),
                 .severity = check->is_warning ? SEVERITY_WARNING : SEVERITY_ERROR,
                 .standard = arena_copy(arena, &standard, sizeof standard),
                 .optional = OPTIONAL_BOTH,
                 .kind = (int)row->kind,
                 .question = check->question,
                 .own = row->traits & OWN};
    rule.question.expect = rule_kind(&rule)->of_a_pair;
    rule.question.query.touching = row->traits & TOUCHING;
    if (rule_walks(&rule)) {
        rule.as = game->body ? game->body : body_of_one_pixel(arena);
        rule.from = role_selector(ROLE_ENTRIES);
        rule.hazards = role_selector(ROLE_HAZARDS);
        rule.jump = game->body ? game->jump : (Jump){0};
        rule.climbs = game->climbs;
        /* A locked door or a crate carries the player, who also gets through it. */
        if (rule.jump.height)
            rule.platforms = side_of(1 << ROLE_PLATFORMS | 1 << ROLE_GATES, check, arena);
    }
    return rule;
}

void add_standard_rules(Rules *rules, const Game *game, Arena *arena) {
    size_t first_rule = 0;
    for (const Row *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
        if (row == ROWS || row->check != row[-1].check)
            first_rule = rules->count;
        if (game->checks[row->check].is_off || row_lacks(game, row))
            continue;
        Rule rule = rule_of(row, game, first_rule, arena);
        if (!(row->traits & IS_FOR_EACH_DOOR))
            LIST_ADD(rules, rule);
        for (size_t i = 0; row->traits & IS_FOR_EACH_DOOR && i < game->door_kind_count; i++) {
            rule.a = game->doors[i].a;
            rule.to = &game->doors[i].to;
            LIST_ADD(rules, rule);
        }
    }
}
