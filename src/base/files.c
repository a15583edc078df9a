#include "base/files.h"

#include <string.h>

bool files_admit_input(Files *files, FileStamp input) {
    for (size_t i = 0; i < files->outputs.count; i++) {
        if (is_same_file(files->outputs.items[i], input)) {
            files->clashed = true;
            return false;
        }
    }
    return true;
}

void files_expect_input(Files *files, const char *path) {
    FileStamp stamp;
    if (files->outputs.count && file_stamp(path, &stamp))
        files_admit_input(files, stamp);
}

void files_free(Files *files) {
    free(files->outputs.items);
    free(files->targets.items);
    free(files->notes.items);
    outside_free(&files->outside);
    table_free(&files->noted, NULL);
    table_free(&files->by_lower_name, NULL);
    arena_free(&files->arena);
}

void files_note(Files *files, const char *text) {
    system_lock(&files->lock);
    if (table_add(&files->noted, text, strlen(text))) {
        LIST_ADD(&files->notes, arena_string(&files->arena, text));
        files->has_notes = true;
    }
    system_unlock(&files->lock);
}

void files_tell(Files *files, void (*tell)(void *context, const char *note), void *context) {
    if (!files->has_notes)
        return;
    system_lock(&files->lock);
    strings_sort(&files->notes);
    for (size_t i = 0; i < files->notes.count; i++)
        tell(context, files->notes.items[i]);
    files->notes.count = 0;
    files->has_notes = false;
    system_unlock(&files->lock);
}
