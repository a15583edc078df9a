/* Windows. The manifest makes UTF-8 the code page of every call that takes text. */
#include "base/system.h"
#include "base/system/unfinished.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

static UINT first_code_page;

static HANDLE handle_of(int stream) {
    return (HANDLE)_get_osfhandle(stream);
}

/* The console outlives the process. */
static void restore_code_page(void) {
    SetConsoleOutputCP(first_code_page);
}

void system_init(void) {
    _setmode(SYSTEM_STDIN, O_BINARY);
    first_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_code_page);
    DWORD mode;
    for (int stream = SYSTEM_STDOUT; stream <= SYSTEM_STDERR; stream++)
        if (GetConsoleMode(handle_of(stream), &mode))
            SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool system_is_terminal(int stream) {
    return GetConsoleMode(handle_of(stream), &(DWORD){0});
}

void system_terminal_size(int stream, int *columns, int *rows) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    bool known = GetConsoleScreenBufferInfo(handle_of(stream), &screen);
    *columns = known ? screen.srWindow.Right - screen.srWindow.Left + 1 : 80;
    *rows = known ? screen.srWindow.Bottom - screen.srWindow.Top + 1 : 24;
}

void *system_allocate_bulk(size_t size) {
    return malloc(size);
}

static BOOL WINAPI end_by_event(DWORD event) {
    (void)event;
    delete_unfinished();
    restore_code_page();
    return FALSE;
}

void catch_interruptions(void) {
    SetConsoleCtrlHandler(end_by_event, TRUE);
}
