/* Finds the entry of a baseline that accepts a finding, though its level or its thing has moved. */
#pragma once

#include "finding/baseline.h"

/* Call it once the entries have their homes. */
void index_entries(Baseline *baseline);
/* Call it for each level that is gone, so that a renamed level can claim its entries. */
void index_what_is_gone(Baseline *baseline, Home *home);
void index_free(struct Index *index);
/* `targets` has, for each identity, the text that an entry for it would have as its TO_TEXT. */
void match_in_home(Baseline *baseline, Home *home, Identities *found, const char *const *targets);
