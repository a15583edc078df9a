#include "asset/cache.h"

#include "base/system.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

/* Below both of these, starting a thread costs more than it saves. */
enum { FILES_WORTH_THREADS = 8, BYTES_WORTH_THREADS = 128 << 10 };

struct Cached {
    Cached *newer, *older;
    bool loaded, wanted, may_stream;
    const char *failure;
    Asset asset;
    Table frame_sets;
    void *whole; /* the usual frames, kept apart so that finding it needs no key */
    size_t bytes, key_bytes;
    uint64_t generation, load_ns;
    size_t key_size;
    char key[]; /* a KeyHead, the path, and then the texts that the head says follow */
};

enum { FOLDER, LAYERS, SLICE, SLICES_AS_FRAMES, KEY_TEXTS };

typedef struct KeyHead {
    Solidity solidity;
    Extras extras;
    bool wants_collision_mask, has[KEY_TEXTS];
} KeyHead;

static const char *path_of(const Cached *cached) {
    return cached->key + sizeof(KeyHead);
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
    enum { PER_FRAME_SET = 128 };
    cache->bytes -= cached->bytes;
    cached->bytes = sizeof *cached + 2 * cached->key_size + asset_bytes(&cached->asset) +
                    cached->frame_sets.count * PER_FRAME_SET + cached->key_bytes;
    cache->bytes += cached->bytes;
}

static void unload(Cached *cached) {
    asset_free(&cached->asset);
    table_free(&cached->frame_sets, NULL);
    cached->whole = NULL;
    cached->key_bytes = 0;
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

void cache_clear(Cache *cache) {
    while (cache->oldest)
        drop_oldest(cache);
}

void cache_free(Cache *cache) {
    cache_clear(cache);
    table_free(&cache->by_key, NULL);
    table_free(&cache->streams, free_stream);
    memo_free(&cache->memo);
    neighbours_free(&cache->neighbours);
    free(cache->wanted.items);
    free(cache->key.items);
}

static inline void add_to_key(Cache *cache, const char *text) {
    if (!text)
        return;
    size_t size = strlen(text) + 1;
    LIST_RESERVE(&cache->key, size);
    char *end = cache->key.items + cache->key.count;
    cache->key.count += size;
    memcpy(end, text, size);
}

static void *start_key(Cache *cache, const void *head, size_t size) {
    cache->key.count = 0;
    LIST_RESERVE(&cache->key, size);
    cache->key.count = size;
    return memcpy(cache->key.items, head, size);
}

Cached *cache_entry(Cache *cache, const AssetRef *ref) {
    /* A head that was built just now would stall the processor when it is copied. */
    static const KeyHead BLANK;
    KeyHead *head = start_key(cache, &BLANK, sizeof *head);
    head->solidity = ref->solidity;
    if (!ref->has_threshold)
        head->solidity.threshold = cache->settings.threshold;
    head->solidity.as_stored = ref->slicing.as_still;
    head->extras = cache->settings.extras;
    head->extras.firm |= ref->slicing.is_guessed;
    head->extras.colours |= ref->wants_colours;
    head->wants_collision_mask = frames_of_the_mask(ref->frame);
    head->has[FOLDER] = ref->folder;
    head->has[LAYERS] = ref->layers;
    head->has[SLICE] = ref->slice;
    head->has[SLICES_AS_FRAMES] = slices_as_frames(ref->frame);
    add_to_key(cache, ref->path);
    add_to_key(cache, ref->folder);
    add_to_key(cache, ref->layers);
    add_to_key(cache, ref->slice);
    add_to_key(cache, slices_as_frames(ref->frame));
    void **slot = table_slot(&cache->by_key, cache->key.items, cache->key.count);
    Cached *cached = *slot;
    if (cached) {
        unlink_entry(cache, cached);
    } else {
        *slot = cached = must_allocate_zeros(1, sizeof *cached + cache->key.count);
        memcpy(cached->key, cache->key.items, cached->key_size = cache->key.count);
        cached->may_stream = ref->access == INPUT_STREAMS_TOO;
        weigh(cache, cached);
    }
    link_as_newest(cache, cached);
    if (cached->generation != cache->generation && asset_is_stale(&cached->asset))
        unload(cached);
    cached->generation = cache->generation;
    return cached;
}

bool cached_is_loaded(const Cached *cached) {
    return cached->loaded;
}

static bool is_stream(const Cached *cached) {
    if (!cached->may_stream || !strcmp(path_of(cached), "-"))
        return cached->may_stream;
    FileKind kind = system_look(path_of(cached), &(FileStamp){0});
    return kind != FILE_REGULAR && kind != FILE_FOLDER;
}

/* A stream can be read only once, yet may be named twice with different keys. */
static Input *load_stream(Cache *cache, const char *path, Error *error) {
    void **kept = table_slot(&cache->streams, path, strlen(path));
    Input input;
    if (*kept || !input_open(&input, cache->files, path, INPUT_STREAMS_TOO, error))
        return *kept;
    *kept = memcpy(must_allocate(sizeof input), &input, sizeof input);
    return input_load(*kept, IMAGE_FILE_LIMIT_MIB, error) ? *kept : NULL;
}

/* Touches nothing but the entry, unless it is a stream. */
static void load(Cache *cache, Cached *cached, bool stream) {
    uint64_t start = system_nanoseconds();
    AssetRequest request = {.files = cache->files, .memo = &cache->memo, .path = path_of(cached)};
    KeyHead head;
    memcpy(&head, cached->key, sizeof head);
    request.solidity = head.solidity;
    request.extras = head.extras;
    request.wants_collision_mask = head.wants_collision_mask;
    const char **texts[KEY_TEXTS] = {&request.folder, &request.layers, &request.slice,
                                     &request.slices_as_frames};
    const char *text = request.path;
    for (int i = 0; i < KEY_TEXTS; i++)
        if (head.has[i])
            *texts[i] = text += strlen(text) + 1;
    Error error;
    bool ok = (!stream || (request.stream = load_stream(cache, request.path, &error)) ||
               FAIL_AT(&error, request.path, 0)) &&
              asset_load(&cached->asset, &request, &error);
    if (!ok)
        cached->failure = arena_string(&cached->asset.arena, error.message);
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
    loading->taken += asset_bytes(&cached->asset);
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

static FrameSet *new_frame_set(Cache *cache, Cached *cached, const AssetRef *ref, Error *error) {
    Asset *asset = &cached->asset;
    AssetRef settled = *ref;
    if (ref->slicing.is_guessed && asset_is_a_still_image(asset)) {
        KeyHead head;
        memcpy(&head, cached->key, sizeof head);
        SpritehitPixel cell = neighbours_guess_grid(&cache->neighbours, ref->path,
                                                    asset->sheets.items, head.solidity);
        settled.slicing.cell_w = (int32_t)cell.x;
        settled.slicing.cell_h = (int32_t)cell.y;
    }
    FrameSet frames;
    if (!frame_set_make(&frames, asset, &settled, cache->settings.lockstep, error)) {
        error_locate(error, ref->path, 0);
        return NULL;
    }
    return arena_copy(&asset->arena, &frames, sizeof frames);
}

/* Another image of the same name would give wrong answers in silence. */
static bool verify_substitute(const Asset *asset, const AssetRef *ref, Error *error) {
    if (!asset->substitute || !ref->stated_w || !ref->stated_h || !asset->sheets.count)
        return true;
    const Sheet *image = asset->sheets.items;
    return (image->w == ref->stated_w && image->h == ref->stated_h) ||
           FAIL(error,
                "%s is not there, and %s cannot stand in for it: it is %dx%d, and the level "
                "states %" PRId64 "x%" PRId64,
                ref->path, asset->substitute, image->w, image->h, ref->stated_w, ref->stated_h);
}

static FrameSet *load_frames(Cache *cache, Cached *cached, const AssetRef *ref, Error *error) {
    if (!cached->loaded) {
        load(cache, cached, is_stream(cached));
        cache->load_ns += cached->load_ns;
        weigh(cache, cached);
    }
    if (cached->failure) {
        error_set(error, "%s", cached->failure);
        return NULL;
    }
    if (!verify_substitute(&cached->asset, ref, error))
        return NULL;
    void **frames = &cached->whole;
    if (ref->frame || memcmp(&ref->slicing, &(Slicing){0}, sizeof(Slicing)) != 0) {
        start_key(cache, &ref->slicing, sizeof(Slicing));
        add_to_key(cache, ref->frame);
        size_t known = cached->frame_sets.count;
        frames = table_slot(&cached->frame_sets, cache->key.items, cache->key.count);
        cached->key_bytes += cached->frame_sets.count > known ? cache->key.count : 0;
    }
    if (!*frames) {
        *frames = new_frame_set(cache, cached, ref, error);
        weigh(cache, cached);
    }
    return *frames;
}

/* The first of the asset's files that lies outside the project; or NULL. */
static const char *file_outside(Outside *outside, const Asset *asset) {
    for (size_t i = 0; outside->inside.count && i < asset->files.count; i++)
        if (outside_holds(outside, asset->files.items[i].path))
            return asset->files.items[i].path;
    return NULL;
}

/* What lies outside is asked anew each time, as levels of several projects may share an entry. */
FrameSet *cache_frames(Cache *cache, Cached *cached, const AssetRef *ref, Error *error) {
    FrameSet *frames = load_frames(cache, cached, ref, error);
    const char *private_file = file_outside(&cache->files->outside, &cached->asset);
    asset_set_private(&cached->asset, private_file);
    if (!frames)
        outside_hide_cause(&cache->files->outside, private_file, error);
    return frames;
}

bool cache_cut_masks(Cache *cache, Cached *cached, FrameSet *frames, Error *error) {
    if (frames->masks)
        return true;
    uint64_t start = system_nanoseconds();
    bool ok = frame_set_cut_masks(frames, error) || FAIL_AT(error, path_of(cached), 0);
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
    neighbours_free(&cache->neighbours);
}
