#include "run/crew.h"

#include <stdatomic.h>

/* Each thread reads shared tilesets and images for itself, so more would gain little. */
enum { MOST_WORKERS = 8 };

typedef struct Crew {
    Run *run;
    const Task *task;
    struct Worker *workers;
    SystemLock lock; /* over the taking of items */
    size_t next;
    SystemTurn turn;
    atomic_bool stopped;
} Crew;

typedef struct Worker {
    Crew *crew;
    Run run;
    Files files; /* so that its notes wait for their turn too */
    void *state;
    size_t item;
    bool has_turn;
} Worker;

static void pass_on_note(void *run, const char *note) {
    files_note(((Run *)run)->files, note);
}

void run_await_turn(Run *run) {
    Worker *worker = run->worker;
    if (!worker)
        return;
    if (!worker->has_turn)
        system_await_turn(&worker->crew->turn, worker->item);
    worker->has_turn = true;
    run->stopped = run->stopped || worker->crew->stopped;
    files_tell(&worker->files, pass_on_note, worker->crew->run);
    run_tell_of_files(worker->crew->run);
}

/* NULL if nobody is listening any more. */
static const Listener *in_turn(Worker *worker) {
    run_await_turn(&worker->run);
    return worker->crew->stopped ? NULL : &worker->crew->run->listener;
}

static bool take_record(void *worker, const Record *record) {
    const Listener *listener = in_turn(worker);
    return listener && listener->record(listener->context, record);
}

static void take_note(void *worker, const char *message) {
    const Listener *listener = in_turn(worker);
    if (listener)
        listener->note(listener->context, message);
}

static void take_accepted(void *worker, const Record *record) {
    const Listener *listener = in_turn(worker);
    if (listener)
        listener->accepted(listener->context, record);
}

static bool take_item(Worker *worker) {
    Crew *crew = worker->crew;
    system_lock(&crew->lock);
    bool has_one = !crew->stopped && (crew->task->take ? crew->task->take(worker->state)
                                                       : crew->next < crew->task->count);
    worker->item = crew->next;
    crew->next += has_one;
    system_unlock(&crew->lock);
    return has_one;
}

static void work(void *context, size_t number) {
    Crew *crew = context;
    Worker *worker = &crew->workers[number];
    while (take_item(worker)) {
        worker->has_turn = false;
        worker->run.scenes_shown = (uint64_t)worker->item << 32;
        crew->task->work(worker->state, worker->item);
        run_await_turn(&worker->run);
        if (crew->task->doing)
            run_tell_progress(crew->run, crew->task->doing,
                              (worker->item + 1) * crew->task->file_count / crew->task->count,
                              crew->task->file_count);
        crew->stopped = worker->run.stopped;
        system_pass_turn(&crew->turn);
    }
}

static void add_totals(Totals *sum, const Totals *more) {
    sum->sprites += more->sprites;
    sum->collisions += more->collisions;
    sum->failed += more->failed;
    sum->warnings += more->warnings;
    sum->errors += more->errors;
    sum->skipped += more->skipped;
    sum->accepted += more->accepted;
    sum->added += more->added;
    sum->check_ns += more->check_ns;
    sum->load_ns += more->load_ns;
    sum->at_max_hits = sum->at_max_hits || more->at_max_hits;
}

static void begin_worker(Worker *worker, Crew *crew, size_t count) {
    const Run *run = crew->run;
    worker->crew = crew;
    worker->files.outputs = run->files->outputs;
    worker->files.search = run->files->search;
    worker->run = (Run){run->settings,
                        &worker->files,
                        {run->cache.settings, .files = &worker->files},
                        run->baseline,
                        NULL,
                        run->world,
                        {worker, take_record, NULL, take_note, take_accepted, NULL},
                        run->ids,
                        .worker = worker};
    worker->run.cache.settings.budget /= count;
    worker->run.cache.settings.jobs = count > 1 ? 1 : run->cache.settings.jobs;
    worker->state = crew->task->begin(crew->task->context, &worker->run);
}

static void end_worker(Worker *worker) {
    Run *run = worker->crew->run;
    if (worker->crew->task->end)
        worker->crew->task->end(worker->state);
    add_totals(&run->totals, &worker->run.totals);
    run->totals.load_ns += worker->run.cache.load_ns;
    run->files->clashed = run->files->clashed || worker->files.clashed;
    worker->files.outputs.items = NULL;
    run_free(&worker->run);
    files_free(&worker->files);
}

void crew_do(Run *run, const Task *task) {
    int jobs = task->count < 2            ? 1
               : run->cache.settings.jobs ? run->cache.settings.jobs
                                          : system_core_count();
    size_t count = (size_t)sh_max(1, sh_min(sh_min(jobs, MOST_WORKERS), (int64_t)task->count));
    Crew crew = {run, task, .workers = must_allocate_zeros(count, sizeof(Worker))};
    for (size_t i = 0; i < count; i++)
        begin_worker(&crew.workers[i], &crew, count);
    system_spread((int)count, count, work, &crew);
    for (size_t i = 0; i < count; i++)
        end_worker(&crew.workers[i]);
    run->stopped = run->stopped || crew.stopped;
    free(crew.workers);
}
