#include "check/cache.h"

#include "base/system.h"

#include <stdatomic.h>
#include <string.h>

/* Below both of these, starting a thread costs more than it saves. */
enum { FILES_WORTH_THREADS = 8, BYTES_WORTH_THREADS = 128 << 10 };

struct Cached {
    Cached *newer, *older;
    bool loaded, wanted, may_stream;
    const char *failure;
    Source source;
    Table reels;
    void *whole; /* the usual reel, kept apart so that finding it needs no key */
    size_t bytes, reel_key_bytes;
    uint64_t generation, load_ns;
    size_t key_size;
    char key[]; /* the solidity, then the path */
};

static const char *path_of(const Cached *cached) {
    return cached->key + sizeof(Solidity);
}

static void unlink_entry(Cache *cache, Cached *cached) {
    *(cached->newer ? &cached->newer->older : &cache->newest) = cached->older;
    *(cached->older ? &cached->older->newer : &cache->oldest) = cached->newer;
}

static void link_as_newest(Cache *cache, Cached *cached) {
    cached->newer = NULL;
    cached->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = cached;
    cache->newest = cached;
}

static void weigh(Cache *cache, Cached *cached) {
    enum { PER_REEL = 128 };
    cache->bytes -= cached->bytes;
    cached->bytes = sizeof *cached + 2 * cached->key_size + source_bytes(&cached->source) +
                    cached->reels.count * PER_REEL + cached->reel_key_bytes;
    cache->bytes += cached->bytes;
}

static void unload(Cached *cached) {
    source_free(&cached->source);
    table_free(&cached->reels, NULL);
    cached->whole = NULL;
    cached->reel_key_bytes = 0;
    cached->failure = NULL;
    cached->loaded = false;
}

static void drop_oldest(Cache *cache) {
    Cached *cached = cache->oldest;
    unlink_entry(cache, cached);
    cache->bytes -= cached->bytes;
    table_remove(&cache->by_key, cached->key, cached->key_size);
    unload(cached);
    free(cached);
}

static void free_stream(void *input) {
    input_close(input);
    free(input);
}

void cache_free(Cache *cache) {
    while (cache->oldest)
        drop_oldest(cache);
    table_free(&cache->by_key, NULL);
    table_free(&cache->streams, free_stream);
    free(cache->wanted.items);
    free(cache->key.items);
}

static void set_key(Cache *cache, const void *head, size_t head_size, const char *text) {
    size_t text_size = text ? strlen(text) + 1 : 0;
    cache->key.count = 0;
    LIST_RESERVE(&cache->key, head_size + text_size);
    memcpy(cache->key.items, head, head_size);
    if (text)
        memcpy(cache->key.items + head_size, text, text_size);
    cache->key.count = head_size + text_size;
}

Cached *cache_entry(Cache *cache, const SpriteSpec *spec) {
    Solidity solidity = {spec_has(spec, KEY_THRESHOLD) ? spec->threshold
                                                       : cache->settings.threshold,
                         spec_has(spec, KEY_COLOUR),
                         {spec->key_colour[0], spec->key_colour[1], spec->key_colour[2]}};
    set_key(cache, &solidity, sizeof solidity, spec->path);
    void **slot = table_slot(&cache->by_key, cache->key.items, cache->key.count);
    Cached *cached = *slot;
    if (cached) {
        unlink_entry(cache, cached);
    } else {
        *slot = cached = must_allocate_zeros(1, sizeof *cached + cache->key.count);
        memcpy(cached->key, cache->key.items, cached->key_size = cache->key.count);
        cached->may_stream = spec->access == INPUT_STREAMS_TOO;
        weigh(cache, cached);
    }
    link_as_newest(cache, cached);
    if (cached->generation != cache->generation && source_is_stale(&cached->source))
        unload(cached);
    cached->generation = cache->generation;
    return cached;
}

bool cached_is_loaded(const Cached *cached) {
    return cached->loaded;
}

static bool is_stream(const Cached *cached) {
    return cached->may_stream &&
           (!strcmp(path_of(cached), "-") || !file_stamp(path_of(cached), &(FileStamp){0}));
}

/* A stream can be read only once, yet may be named twice with different keys. */
static Input *load_stream(Cache *cache, const char *path, Error *error) {
    void **kept = table_slot(&cache->streams, path, strlen(path));
    Input input;
    if (*kept || !input_open(&input, path, INPUT_STREAMS_TOO, error))
        return *kept;
    *kept = memcpy(must_allocate(sizeof input), &input, sizeof input);
    return input_load(*kept, IMAGE_FILE_LIMIT_MIB, error) ? *kept : NULL;
}

/* Touches nothing but the entry, unless it is a stream. */
static void load(Cache *cache, Cached *cached, bool stream) {
    uint64_t start = system_nanoseconds();
    SourceRequest request = {.path = path_of(cached), .extras = cache->settings.extras};
    memcpy(&request.solidity, cached->key, sizeof request.solidity);
    Error error;
    bool ok = (!stream || (request.stream = load_stream(cache, request.path, &error)) ||
               FAIL_AT(&error, request.path, 0)) &&
              source_load(&cached->source, &request, &error);
    if (!ok)
        cached->failure = arena_string(&cached->source.arena, error.message);
    cached->loaded = true;
    cached->load_ns = system_nanoseconds() - start;
}

void cache_want(Cache *cache, Cached *cached) {
    if (cached->loaded || cached->wanted || is_stream(cached))
        return;
    cached->wanted = true;
    LIST_ADD(&cache->wanted, cached);
}

static bool threads_would_pay(const Cache *cache) {
    if (cache->wanted.count < 2 || cache->wanted.count >= FILES_WORTH_THREADS)
        return cache->wanted.count >= 2;
    uint64_t total = 0;
    uint64_t largest = 0;
    for (size_t i = 0; i < cache->wanted.count; i++) {
        FileStamp stamp;
        file_stamp(path_of(cache->wanted.items[i]), &stamp);
        total += stamp.size;
        largest = stamp.size > largest ? stamp.size : largest;
    }
    return 2 * (total - largest) >= BYTES_WORTH_THREADS;
}

typedef struct Loading {
    Cache *cache;
    size_t room;
    atomic_size_t taken;
    _Atomic uint64_t busy_ns;
} Loading;

static void load_one(void *context, size_t index) {
    Loading *loading = context;
    Cached *cached = loading->cache->wanted.items[index];
    if (loading->taken > loading->room)
        return;
    load(loading->cache, cached, false);
    loading->taken += source_bytes(&cached->source);
    loading->busy_ns += cached->load_ns;
}

void cache_load_wanted(Cache *cache, size_t room) {
    uint64_t start = system_nanoseconds();
    int jobs = cache->settings.jobs;
    if (jobs != 1)
        jobs = !threads_would_pay(cache) ? 1 : jobs ? jobs : system_core_count();
    Loading loading = {.cache = cache, .room = room};
    system_spread(jobs, cache->wanted.count, load_one, &loading);
    uint64_t elapsed = system_nanoseconds() - start;
    cache->load_ns += elapsed;
    /* Loads that ran side by side share the time that passed. */
    double share = loading.busy_ns > elapsed ? (double)elapsed / (double)loading.busy_ns : 1;
    for (size_t i = 0; i < cache->wanted.count; i++) {
        Cached *cached = cache->wanted.items[i];
        cached->wanted = false;
        cached->load_ns = (uint64_t)((double)cached->load_ns * share);
        weigh(cache, cached);
    }
    cache->wanted.count = 0;
}

void cache_load_ahead(Cache *cache) {
    cache_load_wanted(cache, cache->settings.budget / 4);
}

static Reel *new_reel(const Cache *cache, Source *source, const SpriteSpec *spec, Error *error) {
    Reel reel;
    if (!reel_make(&reel, source, spec, error)) {
        error_locate(error, spec->path, 0);
        return NULL;
    }
    if (cache->settings.lockstep)
        selection_order_for_lockstep(&reel.selection, source);
    return arena_copy(&source->arena, &reel, sizeof reel);
}

Reel *cache_reel(Cache *cache, Cached *cached, const SpriteSpec *spec, Error *error) {
    if (!cached->loaded) {
        load(cache, cached, is_stream(cached));
        cache->load_ns += cached->load_ns;
        weigh(cache, cached);
    }
    if (cached->failure) {
        error_set(error, "%s", cached->failure);
        spec_hint_at_placement(spec, error);
        return NULL;
    }
    void **reel = &cached->whole;
    if (spec->frame || spec_has(spec, KEY_GRID) || spec_has(spec, KEY_CROP)) {
        Slicing slicing = slicing_of(spec);
        set_key(cache, &slicing, sizeof slicing, spec->frame);
        reel = table_slot(&cached->reels, cache->key.items, cache->key.count);
    }
    if (!*reel) {
        *reel = new_reel(cache, &cached->source, spec, error);
        cached->reel_key_bytes += cache->key.count;
        weigh(cache, cached);
    }
    return *reel;
}

bool cache_cut_masks(Cache *cache, Cached *cached, Reel *reel, Error *error) {
    if (reel->masks)
        return true;
    uint64_t start = system_nanoseconds();
    bool ok = reel_cut_masks(reel, error) || FAIL_AT(error, path_of(cached), 0);
    uint64_t elapsed = system_nanoseconds() - start;
    cached->load_ns += elapsed;
    cache->load_ns += elapsed;
    weigh(cache, cached);
    return ok;
}

uint64_t cached_claim_load_ns(Cached *cached) {
    uint64_t load_ns = cached->load_ns;
    cached->load_ns = 0;
    return load_ns;
}

void cache_trim(Cache *cache) {
    while (cache->oldest && cache->bytes > cache->settings.budget)
        drop_oldest(cache);
}

void cache_doubt(Cache *cache) {
    cache->generation++;
}
