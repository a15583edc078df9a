/* What happens between two steps. */
#pragma once

#include "core/exact/pair.h"

typedef struct ShSlide {
    const ShSprite *before, *after; /* both sprites, at the step on each side */
    SpritehitVector by;             /* of the first, as the second sees it */
    const SpritehitQuery *query;    /* with its method chosen; they pass it at the first step */
} ShSlide;

/* When it first fails: for `inside`, at some time below 1. Else SH_NO_CONTACT. */
SpritehitStatus sh_slide_failure(const ShSlide *slide, double *time);
