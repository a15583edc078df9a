#include "base/path.h"
#include "level/format.h"

const LevelFormat *const LEVEL_FORMATS[] = {&GAMEMAKER_FORMAT, &GODOT_FORMAT, &LDTK_FORMAT,
                                            &TILED_FORMAT,     &OWN_FORMAT,   NULL};

bool level_may_be_a_prefab(const char *path) {
    for (size_t i = 0; LEVEL_FORMATS[i]; i++)
        if (LEVEL_FORMATS[i]->has_prefabs && ends_in_any(path, LEVEL_FORMATS[i]->endings))
            return true;
    return false;
}

void level_context_init(LevelContext *context, Files *files, Rule rule_defaults) {
    *context = (LevelContext){files, rule_defaults,
                              must_allocate_zeros(COUNT_OF(LEVEL_FORMATS), sizeof(void *))};
    for (size_t i = 0; LEVEL_FORMATS[i]; i++)
        if (LEVEL_FORMATS[i]->library_new)
            context->libraries[i] = LEVEL_FORMATS[i]->library_new(files);
}

void level_context_free(LevelContext *context) {
    for (size_t i = 0; LEVEL_FORMATS[i]; i++)
        if (context->libraries[i])
            LEVEL_FORMATS[i]->library_free(context->libraries[i]);
    free(context->libraries);
}

static bool read_text(Level *level, LevelText *text, bool by_chance, Error *error) {
    for (size_t i = 0; LEVEL_FORMATS[i]; i++) {
        const LevelFormat *format = LEVEL_FORMATS[i];
        text->library = text->context->libraries[i];
        if (format->recognises && !text->json && text->document.first == '{' &&
            !(text->json = json_parse(&text->document, JSON_STRICT, &text->tree, error)))
            return false;
        if (format->recognises ? format->recognises(text)
                               : ends_in_any(level->file, format->endings))
            return (by_chance && !format->claims_json) || format->read(level, text, error);
    }
    error_set(error, "not a scene or a level; expected ");
    for (size_t i = 0; LEVEL_FORMATS[i]; i++)
        error_append(error, "%s%s",
                     !i                     ? ""
                     : LEVEL_FORMATS[i + 1] ? ", "
                                            : ", or ",
                     LEVEL_FORMATS[i]->name);
    return by_chance;
}

static bool is_claimed(Input *input) {
    Error error;
    bool loaded = input_load(input, DOCUMENT_LIMIT_MIB, &error);
    for (size_t i = 0; LEVEL_FORMATS[i]; i++)
        if (LEVEL_FORMATS[i]->claims_json &&
            (!loaded || LEVEL_FORMATS[i]->claims_json((const char *)input->data)))
            return true;
    return false;
}

bool level_claims(const char *path) {
    Input input;
    Error ignored;
    if (!input_open(&input, &(Files){0}, path, INPUT_FILES_ONLY, &ignored))
        return false;
    bool is_one = is_claimed(&input);
    input_close(&input);
    return is_one;
}

bool level_read(Level *level, LevelFile file, LevelContext *context, Error *error) {
    *level = (Level){.file = file.path};
    if (file.failure)
        return FAIL(error, "%s", file.failure);
    /* A report that lies in the folder may be this run's own output. */
    Files unwatched = {0};
    Input input;
    if (!input_open(&input, file.by_chance ? &unwatched : context->files, file.path, file.access,
                    error))
        return FAIL_AT(error, file.path, 0);
    LevelText text = {.context = context};
    bool wanted = !file.by_chance || is_claimed(&input);
    bool ok = !wanted || (document_load(&text.document, &input, error) &&
                          read_text(level, &text, file.by_chance, error));
    if (wanted && file.by_chance)
        files_admit_input(context->files, input.stamp);
    for (size_t i = 0; file.in_world.world && i < level->scenes.count; i++)
        level->scenes.items[i]->in_world = file.in_world;
    arena_free(&text.tree);
    input_close(&input);
    return ok || FAIL_AT(error, file.path, error->line);
}

const char *level_locate(LevelContext *context, const char *from, const char *written,
                         Arena *arena) {
    for (size_t i = 0; LEVEL_FORMATS[i]; i++) {
        const char *path = LEVEL_FORMATS[i]->locate
                               ? LEVEL_FORMATS[i]->locate(context->libraries[i], from, written)
                               : NULL;
        if (path)
            return path;
    }
    return path_join(arena, path_folder(arena, from), written);
}

Scene *level_add_scene(Level *level) {
    Scene *scene = must_allocate(sizeof *scene);
    *scene = (Scene){.file = level->file, .from_saved = SH_IDENTITY, .steps = -1};
    LIST_ADD(&level->scenes, scene);
    return scene;
}

Scene *level_add_editor_scene(Level *level) {
    Scene *scene = level_add_scene(level);
    scene->needs_rules = scene->prefers_pixels = scene->places_on_demand = true;
    return scene;
}

void level_drop_scenes(Level *level, size_t kept) {
    for (size_t i = kept; i < level->scenes.count; i++) {
        scene_free(level->scenes.items[i]);
        free(level->scenes.items[i]);
    }
    level->scenes.count = kept;
}

void level_free(Level *level) {
    level_drop_scenes(level, 0);
    free(level->failures.items);
    arena_free(&level->arena);
    free(level->scenes.items);
    free(level->instanced.items);
}
