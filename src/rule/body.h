/* The selected parts of one thing, tried at other places against all of a rule's `b`. */
#pragma once

#include "rule/search.h"

typedef struct Body {
    Search search; /* it takes each part in turn */
    const Question *question;
    SpriteIds parts;
    uint32_t frame;
    SpriteIds hit;
    bool has_blocker; /* what was last in the way of a part, and likely will be again */
    SpriteId blocked_part;
    FrameRef blocker;
} Body;

/* The rule's question without the gap that it may ask for, so that only an overlap collides. */
Question overlap_question(const RuleCheck *check);

/* The thing of the search's present frame. It is free where the question finds no collision. */
Body body_of(const Search *search, const Question *question);
void body_free(Body *body);

/* Whether the search stands at its first part, so that a walk over sprites meets each
 * thing once. */
static inline bool body_starts_here(const Body *body) {
    return body->parts.items[0] == body->search.a.sprite;
}

/* The thing that this sprite of one of the check's sides is a part of. `side_check` holds the check
 * as the body sees it. */
Body body_on_side(const RuleCheck *check, Selection *side, SpriteId id, RuleCheck *side_check);

typedef void BodyStep(Body *body);
/* Calls the step for each thing of `a` in file order, for as long as findings are wanted. */
void each_thing(RuleCheck *check, const Question *question, BodyStep *step);

/* The thing, for a finding. It borrows the parts. */
Subject body_subject(const Body *body);
/* Round the boxes of all its parts. */
ShExtent body_extent(const Body *body);
/* Makes this part, so moved, the present frame of its search. False past the reach of
 * the library. */
bool body_take_part(Body *body, SpriteId part, SpritehitPixel move);
/* A MoveTest, whose context is a Body. */
bool body_is_free(void *context, SpritehitPixel move);
/* All its parts as one mover. The caller frees the group, which may be NULL. */
SpritehitGroup *body_join(const Body *body, SpritehitMover *mover);
