#include "read/godot/project.h"

#include "base/path.h"

#include <string.h>

static const char *folder_above(Arena *arena, const char *folder) {
    const char *bare = arena_text(arena, folder, strlen(folder) - (*folder != 0));
    const char *name = path_base_name(bare);
    return name[strspn(name, ".")] ? path_folder(arena, bare) : path_join(arena, folder, "../");
}

const char *project_above(Resources *resources, const char *folder) {
    Arena *arena = &resources->arena;
    void **known = table_slot(&resources->projects, folder, strlen(folder));
    FileStamp below = {0};
    for (FileStamp stamp; !*known && system_look(*folder ? folder : ".", &stamp) == FILE_FOLDER &&
                          !is_same_file(stamp, below);
         below = stamp) {
        if (path_exists(path_join(arena, folder, "project.godot")))
            *known = (void *)folder;
        folder = folder_above(arena, folder);
    }
    return *known;
}

/* Only the wanted section is parsed, since plug-ins write what they like in the others. */
static void read_section(Resources *resources, GodotFile *settings, const char *header) {
    Input input;
    Document document;
    Error ignored;
    if (!input_open(&input, resources->files, settings->path, INPUT_FILES_ONLY, &ignored))
        return;
    char *start = document_load(&document, &input, &ignored) ? strstr(document.text, header) : NULL;
    if (start) {
        char *last_break = strstr(start, "\n[");
        if (last_break)
            last_break[1] = '\0';
        godot_parse(settings, &(Document){start, .size = strlen(start)}, &resources->arena,
                    &ignored);
    }
    input_close(&input);
}

Properties project_settings(Resources *resources, const char *file, const char *header) {
    Arena *arena = &resources->arena;
    const char *project = project_above(resources, path_folder(arena, file));
    if (!project)
        return (Properties){0};
    const char *key = arena_format(arena, "%s%s", project, header);
    void **known = table_slot(&resources->projects, key, strlen(key));
    GodotFile *settings = *known;
    if (!settings) {
        settings = *known = ARENA_NEW(arena, GodotFile, 1);
        settings->path = path_join(arena, project, "project.godot");
        read_section(resources, settings, header);
    }
    return settings->section_count ? settings->sections->body : (Properties){0};
}
