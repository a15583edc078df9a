/* The close-up of a record that is about one sprite against another. */
#pragma once

#include "record/sprite.h"

typedef struct Sight {
    double time;
    double gap; /* between the two, for which the picture leaves room */
    bool collide;
    bool marks_what_sticks_out; /* of the first from the second */
    bool hides_b;               /* in a scene, since it is only one of many that were missed */
} Sight;

Focus two_sprites_focus(const Record *record, Sight sight);
void two_sprites_draw(Painter *painter, const Record *record, Sight sight);
