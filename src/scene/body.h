/* The selected parts of one thing, tried at other places against all of a rule's `b`. */
#pragma once

#include "scene/search.h"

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

/* The thing of the search's present frame. It is free where the question finds no collision. */
Body body_of(const Search *search, const Question *question);
void body_free(Body *body);

/* A MoveTest, whose context is a Body. */
bool body_is_free(void *context, SpritehitPixel move);
/* All its parts as one mover. The caller frees the group, which may be NULL. */
SpritehitGroup *body_join(const Body *body, SpritehitMover *mover);
