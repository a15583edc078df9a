/* The search for what one frame of one sprite meets, which both kinds of rule share. */
#pragma once

#include "scene/rule_check.h"

typedef struct Search {
    const RuleCheck *check;
    LoadedScene *world;
    Findings *findings;
    FrameRef a;
    SpritehitMover mover; /* of `a` */
    SpriteIds near;
    bool unanswered; /* some pair of this frame had an error */
    bool has_pair, cut_short, skipped_some;

    bool knows_others; /* the first two of `b`, so that one is not `a` itself */
    SpriteId others[2];
    size_t other_count;

    bool knows_push; /* of this frame, at this step */
    int32_t push_step;
    SpritehitResult pushed;
} Search;

/* What one record can stand for: a frame of a thing, or some cells of a layer. */
typedef struct Counterpart {
    FrameRef first;
    const SpriteId *cells; /* NULL for a thing */
    size_t cell_count;
} Counterpart;

/* Whether more findings are of any use. If not, the search is cut short. */
bool search_goes_on(Search *search);
/* Sets the frame that is asked about. */
void search_take_frame(Search *search, uint32_t frame);
/* Sorts the sprites, and takes `a` itself out. */
void search_tidy(const Search *search, SpriteIds *near);
/* Fills `near` with the others of `b` that could come within this distance of the mover, sorted. */
void search_gather(Search *search, const SpritehitMover *mover, double distance, SpriteIds *near);
/* The frames of a sprite of `b` that the present frame is checked against. */
void search_partner_frames(const Search *search, SpriteId b, uint32_t *first, uint32_t *end);
/* How many of the sorted sprites, from the first on, are cells of one layer. 0 for a thing. */
size_t search_layer_run(const Search *search, const SpriteId *ids, size_t count);

/* Whether both are parts of one copy of a file that both sides of the rule ask for. */
bool search_are_one_instance(const Search *search, SpriteId b);

/* Checks the present frame against it. An error is reported, and gives false. */
bool search_ask(Search *search, Counterpart b, const Question *question, bool verdict_only,
                SpritehitEncounter *encounter);
/* Adds the whole answer for the pair to the findings, unless it is tolerated. */
void search_report(Search *search, Counterpart b, size_t cells_hit);
/* The nearest of `b`, or of one of its layers, and the gap. False if none has anything solid. */
bool search_nearest(Search *search, const SelectedLayer *only, FrameRef *nearest, double *gap);

void find_collisions(Search *search);
void find_misses(Search *search);
