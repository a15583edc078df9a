/* One side of a rule: its sprites, and the search for those of them that are near. */
#pragma once

#include "select/selector.h"
#include "stage/stage.h"

typedef struct SelectedLayer {
    const TileLayer *layer;
    ShExtent extent; /* round its selected cells, as if each stood at 0,0 */
} SelectedLayer;

/* How a side of a rule is selected. */
typedef struct SelectionTerms {
    bool root_is_the_thing; /* the file is a part of levels */
    bool takes_points;      /* a thing that has no art to show stands for its point */
    const Rule *replacer;   /* whose stand-in takes the place of each thing; or NULL */
    bool may_be_nothing;    /* with no selector it is empty, and not all the art */
    Aspect usual_aspect;    /* what a selector with no prefix takes */
    Names except;           /* what these name is left out */
} SelectionTerms;

typedef struct Selection {
    SpriteSet set;
    SpriteSet named;      /* the leads of the things that its selectors name */
    LIST(bool) matched;   /* whether each selector took something, if only an empty layer */
    uint32_t passed_over; /* the root of a level, which is no thing; else 0 */
    uint64_t count;       /* of its sprites */
    Indices loose;        /* those of its entries that are a sprite each, in file order */
    LIST(SelectedLayer) layers;

    SpriteId firsts[2]; /* its first sprites, once selection_another has looked them up */
    bool knows_firsts;
    ShExtent extent;        /* round all its sprites, once it is prepared */
    ShExtent finite_extent; /* the same, but for those that have no end */
    bool prepared;
    SpritehitBroadPhase *broad_phase; /* over `loose`, once it is searched */
} Selection;

/*
 * What these selectors take; without any, all the art. The stage keeps it until its selections are
 * forgotten. NULL on failure. In a game it is prepared already, and lacks what cannot be read.
 */
Selection *stage_select(Stage *stage, Names selectors, SelectionTerms terms, Error *error);
void stage_forget_selections(Stage *stage);
/* Adds what one selector takes to a choice, which is left unsorted. Errors give their place. */
bool stage_choose(Stage *stage, const char *selector, SelectionTerms terms, Chosen *all,
                  Error *error);
/* What these selectors name. It lasts as long as the stage. */
const Named *stage_name(Stage *stage, Names selectors);
/* How a rule's `a` is selected. */
SelectionTerms terms_of_a(const Rule *rule, bool is_in_a_part);

/* Fills one that is all zero with the art among the entries from `first` up to, but not including,
 * `end`. */
void selection_from_range(Selection *selection, const Scene *scene, size_t first, size_t end);
/* The same with one loose entry. */
void selection_of_entry(Selection *selection, const Scene *scene, uint32_t entry);
void selection_free(Selection *selection);

/* The number of the thing that one of its sprites is a part of. */
uint32_t selection_thing_of(const Selection *selection, const Scene *scene, SpriteId id);
/* Adds the lead of each thing that it has a whole entry of, and sorts them. */
void selection_add_leads(const Selection *selection, const Scene *scene, Indices *leads);
/* How many things it has a sprite of, and how many more its selectors name. */
void selection_count_things(const Selection *selection, const Scene *scene, uint64_t *things,
                            uint64_t *unchecked);
/* Adds those of its sprites that are parts of the thing which `side` has this sprite of. */
void selection_add_parts(const Selection *selection, const Scene *scene, const Selection *side,
                         SpriteId id, SpriteIds *parts);
/* Where an entry, which may be a derived one, takes its turn among those of the file. */
uint32_t file_order(const Scene *scene, uint32_t entry);

/* Loads its art and verifies its placements, as the calls below need. */
bool selection_prepare(Selection *selection, Stage *stage, Error *error);

static inline bool selection_has(const Selection *selection, const Scene *scene, SpriteId id) {
    return sprite_set_has(&selection->set, scene, id);
}

/* Goes through the sprites in file order. To start at the first, zero it. */
typedef struct SelectionCursor {
    size_t loose, layer;
    uint32_t cell;
} SelectionCursor;

bool selection_next(const Selection *selection, const Scene *scene, SelectionCursor *cursor,
                    SpriteId *id);

/* Finds its first sprite but for this one. False if it has no other. */
bool selection_another(Selection *selection, const Scene *scene, SpriteId but, SpriteId *id);

/* Visits those of its loose sprites that could come within the clearance, some perhaps twice. */
void selection_search_loose(Selection *selection, Stage *stage, const SpritehitMover *mover,
                            double clearance, SpritehitVisit *visit, void *context);
/* Adds the sprites that could come within the clearance of the mover, unsorted. */
void selection_gather(Selection *selection, Stage *stage, const SpritehitMover *mover,
                      double clearance, SpriteIds *near);
/* The same for the cells of one layer. */
void selection_gather_cells(const Selection *selection, const SelectedLayer *layer,
                            const Stage *stage, const SpritehitMover *mover, double clearance,
                            SpriteIds *near);
/* The same for those whose boxes meet this area. */
void selection_gather_cells_in(const Selection *selection, const SelectedLayer *layer,
                               const Stage *stage, ShExtent area, SpriteIds *near);
