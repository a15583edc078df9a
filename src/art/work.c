#include "art/work.h"

#include "base/path.h"
#include "run/crew.h"

static size_t items_at_a_time(const ArtWork *work) {
    return work->count < 256 ? 8 : 32;
}

static void hide_the_outside(ArtWorker *worker) {
    const Strings *folders = &worker->work->folders;
    Files *files = worker->run->files;
    Strings inside = {0};
    for (size_t i = 0; i < folders->count; i++)
        LIST_ADD(&inside, folders->items[i]);
    for (size_t i = 0; i < files->search.count; i++)
        LIST_ADD(&inside, files->search.items[i]);
    if (folders->count)
        outside_begin_level(&files->outside, path_join(&worker->arena, folders->items[0], "."),
                            &inside);
    free(inside.items);
}

static void *begin_worker(void *work, Run *own) {
    ArtWorker *worker = must_allocate(sizeof *worker);
    *worker =
        (ArtWorker){work, own, .state = must_allocate_zeros(1, ((ArtWork *)work)->state_size + 1)};
    hide_the_outside(worker);
    return worker;
}

static void visit_some(void *state, size_t share) {
    ArtWorker *worker = state;
    const ArtWork *work = worker->work;
    Cache *cache = &worker->run->cache;
    size_t first = share * items_at_a_time(work);
    size_t end = (size_t)sh_min((int64_t)(first + items_at_a_time(work)), (int64_t)work->count);
    for (size_t i = first; i < end && cache->bytes < cache->settings.budget / 4; i++)
        work->want(worker, i);
    cache_load_ahead(cache);
    for (size_t i = first; i < end && !worker->run->stopped; i++) {
        work->visit(worker, i);
        cache_trim(cache);
    }
    cache_clear(cache);
    arena_reset(&worker->arena);
}

static void end_worker(void *state) {
    ArtWorker *worker = state;
    if (worker->work->release)
        worker->work->release(worker->state);
    free(worker->state);
    arena_free(&worker->arena);
    free(worker);
}

void art_work_do(Run *run, const ArtWork *work) {
    crew_do(run,
            &(Task){(work->count + items_at_a_time(work) - 1) / items_at_a_time(work), (void *)work,
                    begin_worker, visit_some, end_worker, work->doing, .file_count = work->count});
}
