/* Clock, terminal, pages, threads and signals: what differs most between operating systems. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SYSTEM_STDIN, SYSTEM_STDOUT, SYSTEM_STDERR };

/* Makes a closed pipe or a file size limit a failed write, which can be handled. */
void system_init(void);

uint64_t system_nanoseconds(void);

bool system_is_terminal(int stream);
/* On a terminal that can show it, unless NO_COLOR says otherwise. */
bool system_wants_colour(int stream);
/* 80 by 24 when there is no terminal to ask. */
void system_terminal_size(int stream, int *columns, int *rows);

/* As malloc, for a buffer that is about to be filled whole: large pages save most of its faults. */
void *system_allocate_bulk(size_t size);

int system_core_count(void);
/* Calls work(context, i) for each i below `count`, on this thread and up to `jobs` - 1 others. */
void system_spread(int jobs, size_t count, void (*work)(void *context, size_t index),
                   void *context);

/* A file to delete if a signal or system_give_up ends the run. The name is borrowed. */
void system_track_unfinished(const char *path);
void system_forget_unfinished(const char *path);

/* Says the message and exits with status 2, from any thread. */
_Noreturn void system_give_up(const char *message);
