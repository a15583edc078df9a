/* Each asset is loaded once and kept, up to a size, the least recently used going first. */
#pragma once

#include "asset/frame_set.h"
#include "asset/neighbours.h"

typedef struct CacheSettings {
    uint8_t threshold;
    Extras extras;
    bool lockstep;
    int jobs; /* 0 for as many as there are cores */
    size_t budget;
} CacheSettings;

typedef struct Cached Cached;

/* All zero but for its settings and files is an empty one. */
typedef struct Cache {
    CacheSettings settings;
    Files *files;
    uint64_t load_ns; /* of the whole run */

    Table by_key, streams;
    ImageMemo memo;
    Neighbours neighbours;
    Cached *newest, *oldest;
    size_t bytes;
    uint64_t generation;
    LIST(Cached *) wanted;
    Bytes key;
} Cache;

void cache_free(Cache *cache);

/* The entry for the sprite's file, loaded or not. It lasts until the next trim. */
Cached *cache_entry(Cache *cache, const AssetRef *ref);
bool cached_is_loaded(const Cached *cached);

/* Loads all that was wanted, on several threads if that pays, until `room` bytes are taken. */
void cache_want(Cache *cache, Cached *cached);
void cache_load_wanted(Cache *cache, size_t room);
/* The same for a run that trims, with little enough room that what is loaded stays until used. */
void cache_load_ahead(Cache *cache);

/* Loads what is missing. NULL on failure, with an error that names the file. */
FrameSet *cache_frames(Cache *cache, Cached *cached, const AssetRef *ref, Error *error);
bool cache_cut_masks(Cache *cache, Cached *cached, FrameSet *frames, Error *error);

/* The time spent on it since this was last asked. */
uint64_t cached_claim_load_ns(Cached *cached);

void cache_trim(Cache *cache);
/* For a run that looks at each file once. Memory that is used again costs less than new memory. */
void cache_clear(Cache *cache);
/* From now on, each file is looked at once more before its entry is trusted. */
void cache_doubt(Cache *cache);
