/* The ledges from which no way leads on, found as the strongly connected parts of a tour by
 * Tarjan's search. */
#include "core/walk/tour.h"

#include <stdlib.h>

typedef struct Visit {
    uint32_t number, lowest; /* in the order of the search, from 1; and the least number that it can
                                get back to */
    size_t next_landing;
    int64_t caller;
    bool is_open, can_escape;
} Visit;

typedef struct Tarjan {
    const ShTour *tour;
    const ShArea *ends;
    Visit *visits;
    uint32_t *open; /* the ledges whose group is not yet complete */
    size_t open_count;
    uint32_t visited;
    int64_t *trap_of;
    uint32_t trap_count;
} Tarjan;

static void begin_visit(Tarjan *search, uint32_t ledge, int64_t caller) {
    const ShArea *air = &search->tour->legs[ledge].air;
    search->visited++;
    search->visits[ledge] =
        (Visit){search->visited, search->visited, .caller = caller, .is_open = true,
                .can_escape = sh_areas_share(search->ends, air) ||
                              sh_areas_share(&search->tour->course->fatal, air)};
    search->open[search->open_count++] = ledge;
}

/* Each ledge of the group has passed on to its caller whether it can escape, so the first knows for
 * all. */
static void close_group(Tarjan *search, uint32_t first) {
    bool can_escape = search->visits[first].can_escape;
    for (uint32_t ledge = UINT32_MAX; ledge != first;) {
        ledge = search->open[--search->open_count];
        search->visits[ledge].is_open = false;
        search->visits[ledge].can_escape = can_escape;
        search->trap_of[ledge] = can_escape ? SH_NO_TRAP : (int64_t)search->trap_count;
    }
    search->trap_count += !can_escape;
}

static void learn_from(Visit *visit, const Visit *landing) {
    if (landing->is_open && landing->lowest < visit->lowest)
        visit->lowest = landing->lowest;
    visit->can_escape |= landing->can_escape;
}

/* A level may have many thousands of ledges in a row, so this keeps its own stack. */
static void search_from(Tarjan *search, uint32_t root) {
    begin_visit(search, root, SH_NO_LEG);
    for (int64_t ledge = root; ledge != SH_NO_LEG;) {
        Visit *visit = &search->visits[ledge];
        const ShLeg *leg = &search->tour->legs[ledge];
        if (visit->next_landing == leg->landing_count) {
            if (visit->lowest == visit->number)
                close_group(search, (uint32_t)ledge);
            ledge = visit->caller;
            continue;
        }
        uint32_t landing = leg->landings[visit->next_landing];
        if (search->visits[landing].number) {
            learn_from(visit, &search->visits[landing]);
            visit->next_landing++;
        } else {
            begin_visit(search, landing, ledge);
            ledge = landing;
        }
    }
}

SpritehitStatus sh_tour_find_traps(const ShTour *tour, const ShArea *ends, int64_t *trap_of,
                                   uint32_t *trap_count) {
    size_t ledges = tour->course->ledges.count;
    Tarjan search = {tour, ends, calloc(ledges + 1, sizeof(Visit)),
                     calloc(ledges + 1, sizeof(uint32_t)), .trap_of = trap_of};
    bool has_memory = search.visits && search.open;
    for (uint32_t ledge = 0; ledge < ledges; ledge++)
        trap_of[ledge] = SH_NO_TRAP;
    for (uint32_t ledge = 0; has_memory && ledge < ledges; ledge++)
        if (tour->legs[ledge].is_taken && !search.visits[ledge].number)
            search_from(&search, ledge);
    *trap_count = search.trap_count;
    free(search.visits);
    free(search.open);
    return has_memory ? SPRITEHIT_OK : SPRITEHIT_NO_MEMORY;
}
