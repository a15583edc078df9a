#include "report/console.h"

#include "base/escape.h"
#include "base/memory.h"
#include "base/system.h"

enum { FIRST_UPDATE_NS = 1000000000, BETWEEN_UPDATES_NS = 200000000 };

Writer *console_writer(Console *console) {
    if (!console->writer)
        console->writer = writer_new(SYSTEM_STDERR);
    console_hide_progress(console);
    return console->writer;
}

void console_say(Console *console, const char *message) {
    Writer *writer = console_writer(console);
    put_text(writer, "spritehit: ");
    put_escaped(writer, message, ESCAPE_TERMINAL);
    put_text(writer, "\n");
    writer_flush(writer);
}

void console_start_progress(Console *console) {
    if (system_is_terminal(SYSTEM_STDERR))
        console->next_update = system_nanoseconds() + FIRST_UPDATE_NS;
}

bool console_progress_is_due(const Console *console) {
    return console->next_update && system_nanoseconds() >= console->next_update;
}

void console_show_progress(Console *console, const char *text) {
    Writer *writer = console_writer(console);
    put_text(writer, text);
    writer_flush(writer);
    console->progress_shown = true;
    console->next_update = system_nanoseconds() + BETWEEN_UPDATES_NS;
}

void console_hide_progress(Console *console) {
    if (!console->progress_shown)
        return;
    put_text(console->writer, "\r\033[K");
    writer_flush(console->writer);
    console->progress_shown = false;
}

void console_free(Console *console) {
    console_hide_progress(console);
    free(console->writer);
}
