/* What goes to stderr: messages, and a progress line for long runs on a terminal. */
#pragma once

#include "base/writer.h"

/* All zero is ready for messages. */
typedef struct Console {
    Writer *writer;
    uint64_t next_update; /* 0 when progress is not shown */
    bool progress_shown;
} Console;

/* The writer, for whole lines that the caller flushes. */
Writer *console_writer(Console *console);
void console_say(Console *console, const char *message);

void console_start_progress(Console *console);
bool console_progress_is_due(const Console *console);
void console_show_progress(Console *console, const char *text);
void console_hide_progress(Console *console);

void console_free(Console *console);
