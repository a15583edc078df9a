#include "stage/roles.h"

#include "stage/derive.h"

/* What a stage keeps of its game's roles. */
typedef struct Cast {
    StageGuest guest;
    Named named[GIVEN_ROLE_COUNT];
    uint32_t level; /* the entry of role:level, once it is made; else 0 */
    bool has_visitors;
    Indices arrivals, openings; /* their entries, once they are made */
} Cast;

static const char *SELECTORS[ROLE_COUNT] = {
    "role:walls",  "role:platforms", "role:gates",   "role:hazards",
    "role:starts", "role:goals",     "role:scenery", "role:doors",
    "role:things", "role:level",     "role:entries", "role:ways-in",
    "role:exits",  "role:hit-boxes", "role:art",     "role:wall-cells"};

int role_named(const char *selector) {
    return words_find(WORDS_OF(SELECTORS), selector, strlen(selector));
}

Names role_selector(Role role) {
    return (Names){&SELECTORS[role], 1};
}

static const Game *game_of(const Stage *stage) {
    return stage->run->world->game;
}

static void free_cast(StageGuest *guest) {
    Cast *cast = (Cast *)guest;
    for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
        named_free(&cast->named[role]);
    free(cast->arrivals.items);
    free(cast->openings.items);
}

static Cast *cast_of(Stage *stage) {
    if (stage->cast)
        return stage->cast;
    Cast *cast = stage->cast = ARENA_NEW(&stage->arena, Cast, 1);
    stage_add_guest(stage, &cast->guest, free_cast);
    for (Role role = 0; role < GIVEN_ROLE_COUNT; role++)
        cast->named[role] = selectors_name(&stage->index, game_of(stage)->roles[role], false);
    return cast;
}

bool stage_has_role(Stage *stage, Role role, uint32_t entry) {
    assert(role < GIVEN_ROLE_COUNT);
    return named_holds_entry(&cast_of(stage)->named[role], stage->scene, entry);
}

Selection *stage_select_role(Stage *stage, Role role) {
    static Selection nothing = {.prepared = true};
    Error ignored;
    Selection *selection = stage_select(stage, role_selector(role), (SelectionTerms){0}, &ignored);
    return selection ? selection : &nothing;
}

/* The art of a thing whose shape is the wall may be missing, and the wall still whole. */
bool walls_are_whole(Stage *stage) {
    Names selectors = game_of(stage)->roles[ROLE_WALLS];
    bool are_whole = true;
    for (size_t i = 0; stage->unreadable.count && i < selectors.count; i++) {
        Chosen chosen;
        Error ignored;
        selector_choose(&stage->index, selectors.items[i], false, &chosen, &ignored);
        Named walls = {.parts = chosen.parts,
                       .leads = chosen.aspect >= ASPECT_POINT ? chosen.leads
                                                              : (SpriteSet){.cells.count = 0}};
        for (size_t k = 0; k < stage->unreadable.count; k++)
            are_whole &= !named_holds_entry(&walls, stage->scene, stage->unreadable.items[k].entry);
        chosen_free(&chosen);
    }
    return are_whole;
}

static bool has_art(const Scene *scene, uint32_t thing) {
    for (uint32_t i = scene_thing(scene, thing)->lead; i < scene_thing(scene, thing)->end; i++)
        if (scene->entries.items[i].aspects == ART)
            return true;
    return false;
}

/* Whether the thing only holds others, as a room or a row of coins that is instanced does. */
static bool thing_is_a_container(const Scene *scene, uint32_t thing) {
    const Thing *holder = scene_thing(scene, thing);
    size_t prefabs = 0;
    size_t bodies = 0;
    for (uint32_t inner = thing + 1; !holder->has_physics && inner <= scene->things.count &&
                                     scene_thing(scene, inner)->lead < holder->end;
         inner++) {
        const Thing *each = scene_thing(scene, inner);
        if (each->holder != thing || !has_art(scene, inner))
            continue;
        prefabs += each->prefab && each->has_physics;
        bodies += each->prefab || each->has_physics;
    }
    return prefabs || bodies > 1;
}

bool thing_is_placed(const Scene *scene, uint32_t thing) {
    const Thing *own = scene_thing(scene, thing);
    if (thing == scene->root || thing == scene->bounds || own->is_elsewhere || own->is_backdrop ||
        scene_lead(scene, thing)->layer)
        return false;
    for (uint32_t above = own->holder; above && above != scene->root;
         above = scene_thing(scene, above)->holder)
        if (!thing_is_a_container(scene, above))
            return false;
    return !thing_is_a_container(scene, thing);
}

bool thing_is_a_zone(const Stage *stage, uint32_t thing, const SpriteIds *parts, ShExtent box) {
    const SceneEntry *first = scene_entry_of(stage->scene, parts->items[0]);
    /* An area that is far larger than a thing's art is how far it sees, and not where it is. */
    if (has_art(stage->scene, thing) && first->aspects != 1 << ASPECT_AREA)
        return false;
    bool is_a_line = first->parts->shape && first->parts->shape->kind == SPRITEHIT_POLYLINE;
    return is_a_line ||
           sh_most(box.x1 - box.x0, box.y1 - box.y0) > 2 * scene_cell_size(stage->scene);
}

static bool choose_given(Stage *stage, Role role, Aspect usual, Chosen *chosen, Error *error) {
    Names selectors = game_of(stage)->roles[role];
    for (size_t i = 0; i < selectors.count; i++)
        if (!stage_choose(stage, selectors.items[i], (SelectionTerms){.usual_aspect = usual},
                          chosen, error))
            return false;
    return true;
}

static bool is_no_wall(Stage *stage, SpriteId id, uint32_t entry) {
    static const Role PASSABLE[] = {ROLE_PLATFORMS, ROLE_GATES, ROLE_HAZARDS, ROLE_STARTS};
    for (size_t i = 0; i < COUNT_OF(PASSABLE); i++) {
        const Named *named = &cast_of(stage)->named[PASSABLE[i]];
        if (id ? named_holds(named, stage->scene, id)
               : named_holds_entry(named, stage->scene, entry))
            return true;
    }
    return !entry_can_be_a_wall(stage->scene, &stage->scene->entries.items[entry]);
}

/* Whether a sprite stays in a set. It is given as a cell, or with an id of 0 as a whole entry. */
typedef bool Keeps(Stage *stage, SpriteId id, uint32_t entry);

static void keep_only(Stage *stage, SpriteSet *set, Keeps *keeps) {
    size_t kept = 0;
    for (size_t i = 0; i < set->entries.count; i++)
        if (!stage->scene->entries.items[set->entries.items[i]].is_empty_layer &&
            keeps(stage, 0, set->entries.items[i]))
            set->entries.items[kept++] = set->entries.items[i];
    set->entries.count = kept;
    kept = 0;
    for (size_t i = 0; i < set->cells.count; i++)
        if (keeps(stage, set->cells.items[i], scene_entry_index(stage->scene, set->cells.items[i])))
            set->cells.items[kept++] = set->cells.items[i];
    set->cells.count = kept;
}

static bool is_a_wall(Stage *stage, SpriteId id, uint32_t entry) {
    return !is_no_wall(stage, id, entry);
}

static bool is_a_wall_cell(Stage *stage, SpriteId id, uint32_t entry) {
    return stage->scene->entries.items[entry].layer && is_a_wall(stage, id, entry);
}

static bool is_one_way(Stage *stage, SpriteId id, uint32_t entry) {
    (void)id;
    return stage->scene->entries.items[entry].is_one_way;
}

/* Adds those parts of what `walls` selects that pass the test. */
static bool choose_among_walls(Stage *stage, Keeps *keeps, Chosen *chosen, Error *error) {
    Chosen all = {0};
    bool ok = choose_given(stage, ROLE_WALLS, ASPECT_ART, &all, error);
    keep_only(stage, &all.parts, keeps);
    sprite_set_add(&chosen->parts, &all.parts);
    chosen_free(&all);
    return ok;
}

static void add_role(Stage *stage, Role role, Chosen *chosen) {
    const Selection *selection = stage_select_role(stage, role);
    sprite_set_add(&chosen->parts, &selection->set);
    sprite_set_add(&chosen->leads, &selection->named);
}

/* Marks the things that are walls, and those that hold one. */
static bool *mark_walls(Stage *stage) {
    const Indices *walls = &stage_select_role(stage, ROLE_WALLS)->loose;
    const Scene *scene = stage->scene;
    bool *marks = must_allocate_zeros(scene->things.count + 1, sizeof *marks);
    for (size_t i = 0; i < walls->count; i++)
        for (uint32_t at = scene->entries.items[walls->items[i]].thing; at;
             at = scene_thing(scene, at)->holder)
            marks[at] = true;
    return marks;
}

static bool has_a_role_in_play(Stage *stage, uint32_t lead) {
    return stage_has_role(stage, ROLE_STARTS, lead) || stage_has_role(stage, ROLE_GOALS, lead) ||
           stage_has_role(stage, ROLE_DOORS, lead);
}

/* A thing that lies within a wall or within scenery, such as the door of a house, counts if it has
 * a role. */
static void find_things(Stage *stage, Indices *leads) {
    const Scene *scene = stage->index.scene;
    bool *is_a_wall = mark_walls(stage);
    uint32_t taken_until = 0;
    for (uint32_t number = 1; number <= scene->things.count; number++) {
        const Thing *thing = scene_thing(scene, number);
        if (thing->lead < taken_until || is_a_wall[number] || scene_lead(scene, number)->layer ||
            thing->is_elsewhere || number == scene->root)
            continue;
        if (has_a_role_in_play(stage, thing->lead) ||
            (!stage_has_role(stage, ROLE_SCENERY, thing->lead) && thing_is_placed(scene, number))) {
            LIST_ADD(leads, thing->lead);
            taken_until = thing->end;
        }
    }
    free(is_a_wall);
}

static bool can_read_art(Stage *stage, uint32_t thing) {
    Indices art = {0};
    list_parts_of(stage->scene, thing, ASPECT_ART, &art);
    bool can_read = art.count;
    for (size_t i = 0; i < art.count; i++)
        can_read &= stage_can_read(stage, art.items[i]);
    free(art.items);
    return can_read;
}

/* Where the art itself is the collision shape, as a rectangle object's is, there is nothing to
 * compare. */
static void choose_hit_boxes_or_art(Stage *stage, bool takes_art, Chosen *chosen) {
    const Scene *scene = stage->scene;
    Indices things = {0};
    Indices shapes = {0};
    find_things(stage, &things);
    for (size_t i = 0; i < things.count; i++) {
        uint32_t thing = scene->entries.items[things.items[i]].thing;
        shapes.count = 0;
        list_parts_of(scene, thing, ASPECT_SHAPE, &shapes);
        if (!shapes.count)
            list_parts_of(scene, thing, ASPECT_AREA, &shapes);
        if (!shapes.count || !has_art(scene, thing) || !can_read_art(stage, thing))
            continue;
        LIST_ADD(&chosen->leads.entries, things.items[i]);
        if (takes_art)
            list_parts_of(scene, thing, ASPECT_ART, &chosen->parts.entries);
        else
            sprite_set_add(&chosen->parts, &(SpriteSet){.entries = shapes});
    }
    free(things.items);
    free(shapes.items);
}

/* The walls and platforms of a level with no rectangle may be bodies that lie beyond all
 * its cells. */
static void choose_level(Stage *stage, Chosen *chosen) {
    Cast *cast = cast_of(stage);
    uint32_t bounds;
    if (!stage_bounds(stage, &bounds) || !stage_can_read(stage, bounds))
        return;
    if (!scene_has_own_bounds(stage->scene) && !cast->level) {
        ShExtent box = stage->entries[bounds].extent;
        for (Role role = ROLE_WALLS; role <= ROLE_GATES; role++) {
            const Indices *loose = &stage_select_role(stage, role)->loose;
            for (size_t i = 0; i < loose->count; i++)
                if (!stage->scene->entries.items[loose->items[i]].is_endless)
                    box = sh_extent_join(box, stage->entries[loose->items[i]].extent);
        }
        cast->level = stage_add_rectangle(stage, stage->scene->entries.items[bounds], box);
    }
    LIST_ADD(&chosen->parts.entries, cast->level ? cast->level : bounds);
}

static const Cast *with_visitors(Stage *stage) {
    Cast *cast = cast_of(stage);
    const Place *place = stage_place_in_world(stage);
    SceneEntry entry = {"arrival", "arrival", .aspects = 1 << ASPECT_LEVEL};
    for (size_t i = 0; !cast->has_visitors && i < place->arrivals.count; i++)
        LIST_ADD(&cast->arrivals, stage_add_arrival(stage, entry, place->arrivals.items[i]));
    entry.name = entry.where = "opening";
    for (size_t i = 0; !cast->has_visitors && i < place->openings.count; i++)
        LIST_ADD(&cast->openings,
                 stage_add_rectangle(stage, entry, sh_extent_of(place->openings.items[i])));
    cast->has_visitors = true;
    return cast;
}

static void choose_entries(Stage *stage, Chosen *chosen) {
    add_role(stage, ROLE_STARTS, chosen);
    sprite_set_add(&chosen->parts, &(SpriteSet){.entries = with_visitors(stage)->arrivals});
    sprite_set_add(&chosen->parts, &(SpriteSet){.entries = with_visitors(stage)->openings});
    if (sprite_set_is_empty(&chosen->parts))
        add_role(stage, ROLE_DOORS, chosen);
}

bool role_choose(Stage *stage, Role role, Chosen *chosen, Error *error) {
    switch (role) {
    case ROLE_WALLS:
        return choose_among_walls(stage, is_a_wall, chosen, error);
    case ROLE_WALL_CELLS:
        return choose_among_walls(stage, is_a_wall_cell, chosen, error);
    case ROLE_PLATFORMS:
        return choose_among_walls(stage, is_one_way, chosen, error) &&
               choose_given(stage, role, ASPECT_THING, chosen, error);
    case ROLE_THINGS:
        find_things(stage, &chosen->leads.entries);
        return choose_telling_parts(stage, &chosen->leads, &chosen->parts, error);
    case ROLE_LEVEL:
        choose_level(stage, chosen);
        return true;
    case ROLE_ENTRIES:
        choose_entries(stage, chosen);
        return true;
    case ROLE_WAYS_IN:
        add_role(stage, ROLE_STARTS, chosen);
        if (stage_place_in_world(stage)->is_led_into)
            choose_level(stage, chosen);
        return true;
    case ROLE_EXITS:
        add_role(stage, ROLE_GOALS, chosen);
        add_role(stage, ROLE_DOORS, chosen);
        sprite_set_add(&chosen->parts, &(SpriteSet){.entries = with_visitors(stage)->openings});
        return true;
    case ROLE_HIT_BOXES:
    case ROLE_ART:
        choose_hit_boxes_or_art(stage, role == ROLE_ART, chosen);
        return true;
    default:
        return choose_given(stage, role, ASPECT_THING, chosen, error);
    }
}
