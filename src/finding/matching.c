#include "finding/matching.h"

#include "base/path.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

/* So many entries may propose a shift for one finding, and a level may have shifted so
 * many times. */
enum { MOST_PROPOSALS = 16, MOST_SHIFTS = 4 };

enum { FEWEST_VOTES = 2 };

/* The entries of one level that say the same of the same kind of thing, from left to right. */
typedef struct Group {
    BaselineEntries entries;
    double widest;
} Group;

typedef struct Index {
    Table groups, older_groups;
    Table of_gone_levels; /* a Group for each finding and its surroundings, whatever the level */
    Table gone_by_name;   /* a Home for the name of each file that is gone, without its folder */
    Table by_home;        /* a Group of all the entries of each level */

    Bytes key;
} Index;

typedef struct Matcher {
    Baseline *baseline;
    Index *index;
    Home *home;
    Identities *found;
    const char *const *targets;
} Matcher;

/* A level, and how far its entries must move to lie where they would now. */
typedef struct Shift {
    Home *from;
    SpritehitVector by;
} Shift;

static const Bytes *key_of(Index *index, uint64_t owner, const char *rule, const char *what) {
    index->key.count = 0;
    bytes_append(&index->key, &owner, sizeof owner);
    bytes_append(&index->key, rule, strlen(rule) + 1);
    bytes_append(&index->key, what, strlen(what));
    return &index->key;
}

static Group *group_in(const Table *table, const Bytes *key) {
    return table_get(table, key->items, key->count);
}

static void add_to_group(Table *table, const Bytes *key, BaselineEntry *entry) {
    void **slot = table_slot(table, key->items, key->count);
    Group *group = *slot = *slot ? *slot : must_allocate_zeros(1, sizeof *group);
    LIST_ADD(&group->entries, entry);
    group->widest = sh_most(group->widest,
                            sh_most(entry->box.x1 - entry->box.x0, entry->box.y1 - entry->box.y0));
}

/* Twins go from the mildest on, so that a finding takes the least entry that covers it. */
static int by_place(const void *first, const void *second) {
    const BaselineEntry *a = *(BaselineEntry *const *)first;
    const BaselineEntry *b = *(BaselineEntry *const *)second;
    int order = a->box.x0 != b->box.x0 ? ORDER(a->box.x0, b->box.x0) : ORDER(a->box.y0, b->box.y0);
    for (int i = 0; !order && i < MEASURE_COUNT; i++)
        order = ORDER(a->measures[i], b->measures[i]);
    return order ? order : strcmp(a->texts[ID_TEXT], b->texts[ID_TEXT]);
}

void index_what_is_gone(Baseline *baseline, Home *home) {
    Index *index = baseline->index;
    const Group *all = group_in(&index->by_home, key_of(index, (uintptr_t)home, "", ""));
    for (size_t i = 0; all && i < all->entries.count; i++) {
        BaselineEntry *entry = all->entries.items[i];
        add_to_group(
            &index->of_gone_levels,
            key_of(index, entry->surroundings.walls, entry->rule, entry->texts[FINDING_TEXT]),
            entry);
    }
    const Bytes *key = key_of(index, 0, path_base_name(home->file), home->level);
    void **slot = table_slot(&index->gone_by_name, key->items, key->count);
    *slot = *slot ? *slot : home;
}

void index_entries(Baseline *baseline) {
    Index *index = baseline->index = must_allocate_zeros(1, sizeof *index);
    LIST_SORT(&baseline->entries, by_place);
    for (size_t i = 0; i < baseline->entries.count; i++) {
        BaselineEntry *entry = baseline->entries.items[i];
        if (!is_finding(entry))
            continue;
        bool is_older = is_of_an_older_version(entry);
        add_to_group(is_older ? &index->older_groups : &index->groups,
                     key_of(index, (uintptr_t)entry->home, entry->rule, entry->texts[FINDING_TEXT]),
                     entry);
        if (!is_older)
            add_to_group(&index->by_home, key_of(index, (uintptr_t)entry->home, "", ""), entry);
    }
}

static void free_group(void *group) {
    free(((Group *)group)->entries.items);
    free(group);
}

void index_free(Index *index) {
    if (!index)
        return;
    table_free(&index->groups, free_group);
    table_free(&index->older_groups, free_group);
    table_free(&index->of_gone_levels, free_group);
    table_free(&index->by_home, free_group);
    table_free(&index->gone_by_name, NULL);
    free(index->key.items);
    free(index);
}

/* The first entry from this one on that is not used up. Each search shortens the way for
 * the next. */
static size_t first_free(const Group *group, size_t start) {
    BaselineEntry *const *entries = group->entries.items;
    size_t at = start;
    while (at < group->entries.count && entries[at]->skip)
        at += entries[at]->skip;
    for (size_t next; start < at; start = next) {
        next = start + entries[start]->skip;
        entries[start]->skip = at - start;
    }
    return at;
}

static size_t first_from(const Group *group, double x, double y) {
    size_t low = 0;
    for (size_t high = group->entries.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        ShExtent box = group->entries.items[middle]->box;
        if (box.x0 < x || (box.x0 == x && box.y0 < y))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_no_worse(const BaselineEntry *entry, const Identity *found, const double *measures) {
    char path[INTEGER_ROOM] = "";
    if (entry->knows_only_pixels)
        return measures[MEASURE_PIXELS] <= entry->measures[MEASURE_PIXELS];
    for (int i = 0; i < MEASURE_COUNT; i++)
        if (measures[i] > entry->measures[i])
            return false;
    if (found->path)
        snprintf(path, sizeof path, "%" PRIx64, found->path);
    return !strcmp(path, entry->texts[PATH_TEXT]);
}

/* A door that lands in a level that is gone may land in the same one under its new name. */
static bool has_the_same_target(const Matcher *matcher, const BaselineEntry *entry,
                                const Identity *found) {
    const char *then = entry->texts[TO_TEXT];
    const char *now = matcher->targets[found - matcher->found->items];
    if (!strcasecmp(then, now))
        return true;
    Arena arena = {0};
    const Home *known = table_get(&matcher->baseline->first_in_file, now, strlen(now));
    bool is_gone = *then && *now && !(known && known->is_noted) &&
                   !path_exists(path_join(&arena, matcher->baseline->folder, then));
    arena_free(&arena);
    return is_gone;
}

static bool extent_holds(ShExtent outer, ShExtent inner) {
    return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && inner.x1 <= outer.x1 &&
           inner.y1 <= outer.y1;
}

/* `corner` is where the corner of the entry's box lies now. */
static bool holds_all_places(const BaselineEntry *entry, const Identity *found,
                             SpritehitVector corner) {
    ShArea accepted = {0};
    ShArea now = {0};
    bool ok =
        places_as_an_area(entry->places, (SpritehitPixel){llround(corner.x), llround(corner.y)},
                          &accepted) &&
        places_as_an_area(found->places, (SpritehitPixel){0}, &now) &&
        sh_areas_share(&accepted, &now) == sh_areas_share(&now, &now);
    sh_area_free(&accepted);
    sh_area_free(&now);
    return ok;
}

static bool is_near_enough(const BaselineEntry *entry, const Identity *found,
                           SpritehitVector shift) {
    ShExtent then = sh_extent_add(entry->box, sh_extent_at(shift));
    if (entry->places.count || found->places.count)
        return entry->places.count && found->places.count &&
               extent_holds(sh_extent_grow(then, 1), found->box) &&
               holds_all_places(entry, found, (SpritehitVector){then.x0, then.y0});
    SpritehitVector moved = sh_minus(sh_extent_centre(found->box), sh_extent_centre(then));
    return fabs(moved.x) < sh_most(1, then.x1 - then.x0) &&
           fabs(moved.y) < sh_most(1, then.y1 - then.y0);
}

/* A thing at another wall is a new finding, unless the walls are no longer where they were. */
static bool may_have_shifted(BaselineEntry *entry, const Identity *found) {
    if (!entry->shift)
        entry->shift = wide_surroundings_at(&found->site, identity_spot(found, entry->box)) ==
                               entry->wide_surroundings
                           ? HAS_STAYED
                           : MAY_HAVE_SHIFTED;
    return entry->shift == MAY_HAVE_SHIFTED;
}

static bool could_accept(const Matcher *matcher, const BaselineEntry *entry,
                         const Identity *found) {
    return is_no_worse(entry, found, found->measures) && has_the_same_target(matcher, entry, found);
}

/* An entry with places may accept each part of what has split. */
static void take(Identity *found, BaselineEntry *entry) {
    found->entry = entry;
    entry->occurs = true;
    entry->skip = !entry->places.count;
}

static Group *group_for(const Matcher *matcher, const Home *home, const Identity *found) {
    return group_in(&matcher->index->groups,
                    key_of(matcher->index, (uintptr_t)home, found->rule, found->what));
}

static void match_one(const Matcher *matcher, Identity *found, Shift shift, bool must_be_exact) {
    const Group *group = found->entry ? NULL : group_for(matcher, shift.from, found);
    if (!group)
        return;
    double x = to_hundredths(found->box.x0 - shift.by.x);
    double y = to_hundredths(found->box.y0 - shift.by.y);
    double reach = must_be_exact ? 0 : 2 * group->widest + 1;
    double last_x = x + (must_be_exact ? 0 : reach + found->box.x1 - found->box.x0);
    double last_y = y + (must_be_exact ? 0 : reach + found->box.y1 - found->box.y0);
    size_t next = first_from(group, x - reach, y - reach);
    for (size_t at; (at = first_free(group, next)) < group->entries.count;) {
        BaselineEntry *entry = group->entries.items[at];
        if (entry->box.x0 > last_x)
            return;
        /* The entries are in columns, and only a stretch of each column is near. */
        if (entry->box.y0 < y - reach || entry->box.y0 > last_y) {
            next = first_from(group, entry->box.x0, entry->box.y0 > last_y ? INFINITY : y - reach);
            continue;
        }
        next = at + 1;
        if (is_near_enough(entry, found, shift.by) && could_accept(matcher, entry, found) &&
            (!(shift.by.x || shift.by.y) || may_have_shifted(entry, found))) {
            take(found, entry);
            return;
        }
    }
}

static void match_all(const Matcher *matcher, Shift shift, bool must_be_exact) {
    for (size_t i = 0; i < matcher->found->count; i++)
        match_one(matcher, &matcher->found->items[i], shift, must_be_exact);
}

/* The shifts that would make a finding the one of an entry, and how many findings each would. */
typedef struct Poll {
    Table votes;
    Shift best;
    size_t most;
    Arena arena;
} Poll;

static bool is_open_to(const Home *from, const Home *home) {
    return from == home || from->heir == home || (!from->heir && !home->is_noted && !home->former);
}

static void vote(Poll *poll, Shift shift, size_t weight) {
    const double key[] = {(double)(uintptr_t)shift.from, shift.by.x, shift.by.y};
    size_t *votes = table_item(&poll->votes, key, sizeof key, &poll->arena, sizeof *votes);
    bool is_shorter = hypot(shift.by.x, shift.by.y) < hypot(poll->best.by.x, poll->best.by.y);
    if ((*votes += weight) > poll->most || (*votes == poll->most && is_shorter)) {
        poll->most = *votes;
        poll->best = shift;
    }
}

/* One pillar looks like the next, so a single finding must show more: the same walls far round it,
 * or that its own have left their old place. */
static bool proves_the_shift(const Matcher *matcher, const BaselineEntry *entry,
                             const Identity *found, SpritehitVector by) {
    bool is_the_same_level = entry->home == matcher->home || entry->home->heir == matcher->home;
    SpritehitVector then = identity_spot(found, entry->box);
    return !(by.x || by.y) ||
           (is_the_same_level &&
            !surroundings_agree(entry->surroundings, surroundings_at(&found->site, then))) ||
           wide_surroundings_at(&found->site, sh_plus(then, by)) == entry->wide_surroundings;
}

static void propose(const Matcher *matcher, Poll *poll, const Identity *found, const Group *open) {
    for (size_t at = 0; open && at < open->entries.count; at++) {
        BaselineEntry *entry = open->entries.items[at];
        SpritehitVector by = {to_hundredths(found->box.x0 - entry->box.x0),
                              to_hundredths(found->box.y0 - entry->box.y0)};
        if (!surroundings_agree(entry->surroundings, found->surroundings) ||
            !could_accept(matcher, entry, found))
            continue;
        if (!may_have_shifted(entry, found))
            by = (SpritehitVector){0};
        if (is_near_enough(entry, found, by))
            vote(poll, (Shift){entry->home, by},
                 proves_the_shift(matcher, entry, found, by) ? FEWEST_VOTES : 1);
    }
}

/* A copy of a group that holds only its first entries that are still open, so that no finding
 * passes over the others again. */
static const Group *open_entries_of(const Matcher *matcher, Table *known, const Group *group) {
    void **slot = table_slot(known, &group, sizeof(void *));
    if (!group || *slot)
        return *slot;
    Group *open = *slot = must_allocate_zeros(1, sizeof *open);
    for (size_t at = 0; at < group->entries.count && open->entries.count < MOST_PROPOSALS; at++)
        if (!group->entries.items[at]->occurs &&
            is_open_to(group->entries.items[at]->home, matcher->home))
            LIST_ADD(&open->entries, group->entries.items[at]);
    return open;
}

/* Its level is NULL if no shift would accept another finding. */
static Shift likeliest_shift(const Matcher *matcher) {
    Index *index = matcher->index;
    const Home *home = matcher->home;
    Poll poll = {0};
    Table known = {0};
    for (const Identity *found = matcher->found->items;
         found < matcher->found->items + matcher->found->count; found++) {
        if (found->entry)
            continue;
        const Group *former =
            home->former ? group_for(matcher, home->former, found)
                         : group_in(&index->of_gone_levels, key_of(index, found->surroundings.walls,
                                                                   found->rule, found->what));
        propose(matcher, &poll, found,
                open_entries_of(matcher, &known, group_for(matcher, home, found)));
        propose(matcher, &poll, found, open_entries_of(matcher, &known, former));
    }
    table_free(&known, free_group);
    table_free(&poll.votes, NULL);
    arena_free(&poll.arena);
    return poll.most >= FEWEST_VOTES ? poll.best : (Shift){0};
}

static void match_older(const Matcher *matcher, Identity *found) {
    Bytes text = {0};
    say_finding_in_place(say_anew(&text), found->record);
    const Group *group =
        group_in(&matcher->index->older_groups,
                 key_of(matcher->index, (uintptr_t)matcher->home, found->rule, text.items));
    free(text.items);
    double measures[MEASURE_COUNT];
    memcpy(measures, found->measures, sizeof measures);
    if (record_is_a_group_of_cells(found->record))
        measures[MEASURE_CELLS] = (double)found->record->count;
    size_t start = group && found->places.count
                       ? first_from(group, found->box.x0 - group->widest, -INFINITY)
                       : 0;
    for (size_t at = start; group && (at = first_free(group, at)) < group->entries.count; at++) {
        BaselineEntry *entry = group->entries.items[at];
        if (found->places.count && entry->box.x0 > found->box.x0)
            return;
        if ((!found->places.count || extent_holds(entry->box, found->box)) &&
            is_no_worse(entry, found, measures)) {
            take(found, entry);
            return;
        }
    }
}

static void inherit(Home *home, Home *former) {
    if (!former || former == home || former->heir || home->is_noted || home->former)
        return;
    former->heir = home;
    home->former = former;
}

/* The surest matches come first, so that a new finding beside an accepted one cannot take its
 * entry. */
void match_in_home(Baseline *baseline, Home *home, Identities *found, const char *const *targets) {
    const Matcher matcher = {baseline, baseline->index, home, found, targets};
    const Bytes *name = key_of(matcher.index, 0, path_base_name(home->file), home->level);
    inherit(home, table_get(&matcher.index->gone_by_name, name->items, name->count));
    Shift shifts[MOST_SHIFTS + 2] = {{.from = home}, {.from = home->former}};
    size_t count = home->former ? 2 : 1;
    for (size_t i = 0; i < count; i++)
        match_all(&matcher, shifts[i], true);
    for (size_t i = 0; matcher.index->older_groups.count && i < found->count; i++)
        if (!found->items[i].entry)
            match_older(&matcher, &found->items[i]);
    while (count < COUNT_OF(shifts) && (shifts[count] = likeliest_shift(&matcher)).from) {
        Shift shift = shifts[count++];
        inherit(home, shift.from);
        match_all(&matcher, shift, true);
        match_all(&matcher, shift, false);
    }
    for (size_t i = 0; i < count; i++)
        match_all(&matcher, shifts[i], false);
}
