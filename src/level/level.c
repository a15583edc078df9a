#include "level/format.h"

static bool is_json(const LevelText *text) {
    return text->json;
}

static bool read_own(Level *level, LevelText *text, Error *error) {
    return scene_from_json(level_add_scene(level), text->json, &text->lines,
                           &text->context->rule_defaults, error);
}

static const LevelFormat OWN_FORMAT = {"a JSON object with \"sprites\"", is_json, read_own};

/* The first that recognises a file reads it. */
static const LevelFormat *const FORMATS[] = {&TILED_FORMAT, &OWN_FORMAT};

static bool read_text(Level *level, LevelText *text, Error *error) {
    if (text->document.first == '{' &&
        !(text->json = json_parse_own(&text->document, &text->lines, error)))
        return false;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i]->recognises(text))
            return FORMATS[i]->read(level, text, error);
    error_set(error, "not a scene: that is ");
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        error_append(error, "%s%s", i ? ", or " : "", FORMATS[i]->name);
    return false;
}

bool level_read(Level *level, const char *file, LevelContext *context, Error *error) {
    *level = (Level){.file = file};
    Input input;
    if (!input_open(&input, context->files, file, INPUT_STREAMS_TOO, error))
        return FAIL_AT(error, file, 0);
    LevelText text = {.context = context};
    bool ok = document_load(&text.document, &input, error) && read_text(level, &text, error);
    json_decref(text.json);
    json_lines_free(&text.lines);
    input_close(&input);
    return ok || FAIL_AT(error, file, error->line);
}

Scene *level_add_scene(Level *level) {
    Scene *scene = must_allocate(sizeof *scene);
    *scene = (Scene){.file = level->file, .steps = -1};
    LIST_ADD(&level->scenes, scene);
    return scene;
}

Scene *level_add_editor_scene(Level *level) {
    Scene *scene = level_add_scene(level);
    scene->needs_rules = scene->prefers_pixels = scene->holds_unused = true;
    return scene;
}

void level_free(Level *level) {
    for (size_t i = 0; i < level->scenes.count; i++) {
        scene_free(level->scenes.items[i]);
        free(level->scenes.items[i]);
    }
    free(level->scenes.items);
}
