/* The search for what one frame of one sprite of `a` meets, which the kinds of rule share. */
#pragma once

#include "record/pair.h"
#include "rule/rule_check.h"

typedef struct Search {
    RuleCheck *check;
    Stage *stage;
    FrameRef a;
    SpritehitMover mover; /* of `a` */
    SpriteIds near;
    bool unanswered; /* some pair of this frame had an error */
    bool is_quiet;   /* such an error is not reported, since the outcome is decided already */

    /* What advice.c has found for the present frame, since its findings all share that. */
    bool keeps_in_level;
    bool knows_push, knows_advice, has_advice;
    int32_t push_step;
    SpritehitResult pushed;
    SpritehitPixel advice;
} Search;

/* What one record can stand for: a frame of a loose sprite, or some cells of a layer. */
typedef struct Counterpart {
    FrameRef first;
    const SpriteId *cells; /* NULL for a loose sprite */
    size_t cell_count;
} Counterpart;

typedef void SearchStep(Search *search);

/* Calls the step for each sprite of `a` in file order, for as long as findings are wanted. */
void search_each_sprite(RuleCheck *check, SearchStep *step);

/* Sets the frame that is asked about. */
void search_take_frame(Search *search, uint32_t frame);
/* Sorts the sprites, and takes `a` itself out. */
void search_tidy(const Search *search, SpriteIds *near);
/*
 * Fills `near` with the sprites of other things of `b` that could come within this distance,
 * sorted. Under `own` they are the parts of its own thing instead, however far.
 */
void search_gather(Search *search, const SpritehitMover *mover, double distance, SpriteIds *near);
/* The frames of a sprite of `b` that the present frame is checked against. */
void search_partner_frames(const Search *search, SpriteId b, uint32_t *first, uint32_t *end);
/* How many of the sorted sprites, from the first on, are cells of one layer. 0 for a loose one. */
size_t search_layer_run(const Search *search, const SpriteId *ids, size_t count);

/* The same search from the other side: this frame of `b` against `a`. `mirror` holds its check. */
Search search_mirrored(const Search *search, FrameRef b, RuleCheck *mirror);

/* The caller frees the group, which may be NULL. */
SpritehitGroup *search_place_counterpart(const Search *search, Counterpart b,
                                         SpritehitMover *mover);
/* Checks the present frame against it. An error is reported, and gives false. */
bool search_ask(Search *search, Counterpart b, const Question *question, bool verdict_only,
                SpritehitEncounter *encounter);
bool search_collides(Search *search, Counterpart b, const Question *question);
/*
 * Whether the present frame collides with these cells of one layer. `hit` gets those that it
 * collides with one by one, and stays empty if it only runs down the seams between them.
 */
bool search_hits_cells(Search *search, const SpriteId *cells, size_t count,
                       const Question *question, SpriteIds *hit);
void search_fail(Search *search, FrameRef b, SpritehitStatus status);
/* The nearest of `b`, or of one of its layers, and the gap. False if none has anything solid. */
bool search_nearest(Search *search, const SelectedLayer *only, FrameRef *nearest, double *gap);

/* Adds the whole answer for the pair to the findings, unless it is tolerated. */
void search_report(Search *search, Counterpart b, size_t cells_hit);
