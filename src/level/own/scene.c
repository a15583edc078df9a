/* Our own scene format. */
#include "base/path.h"
#include "base/table.h"
#include "level/format.h"
#include "level/own/rules.h"
#include "read/spec_json.h"

#include <string.h>

static bool read_sprite(Scene *scene, const SpecSource *source, const Json *json, SceneEntry entry,
                        Table *names, Error *error) {
    Names groups = {0};
    SpriteSpec spec;
    if (!spec_from_json(&spec, source, json, entry.where, &groups, error))
        return false;
    for (size_t i = 0; i < groups.count; i++)
        entry.labels = scene_label(scene, LABEL_GROUP, groups.items[i], entry.labels);
    entry.about = spec.named ? entry.where : NULL;
    entry.name = spec.label = spec.named ? spec.label : entry.where;
    void **owner = table_slot(names, entry.name, strlen(entry.name));
    if (*owner)
        return FAIL(error, "%s.name: '%.200s' is already the name of %s", entry.where, entry.name,
                    (const char *)*owner);
    *owner = (void *)entry.where;
    /* No error, since a stored scene that holds both must go on opening. */
    if (spec.positioned && spec.motion.waypoint_count)
        LIST_ADD(
            &scene->notes,
            arena_format(
                &scene->arena,
                "%s:%ld: %s: its x and y are not used, as its path gives its position; remove them",
                scene->file, entry.line, entry.where));
    entry.parts = &spec;
    entry.part_count = 1;
    entry.aspects = spec.shape ? ART_AND_SHAPE : ART;
    return scene_add(scene, entry, error);
}

static bool read_sprites(Scene *scene, const Json *list, Error *error) {
    if (!json_want_type(list, JSON_LIST, error))
        return FAIL_WITHIN(error, "sprites");
    if (json_count(list) > MAX_SPRITES)
        return FAIL_TOO_MANY_SPRITES(error);
    SpecSource source = {&scene->arena, path_folder(&scene->arena, scene->file), INPUT_FILES_ONLY};
    LIST_RESERVE(&scene->entries, json_count(list));
    Table names = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < json_count(list); i++) {
        SceneEntry entry = {.where = arena_format(&scene->arena, "sprites[%zu]", i),
                            .line = json_line(json_item(list, i))};
        ok = read_sprite(scene, &source, json_item(list, i), entry, &names, error);
        if (!ok)
            error->line = entry.line;
    }
    table_free(&names, NULL);
    return ok;
}

static bool read_scene(Level *level, LevelText *text, Error *error) {
    Scene *scene = level_add_scene(level);
    const Json *root = text->json;

    static const char *const MEMBERS[] = {"sprites", "rules", "steps", "meta", "$schema"};
    if (json_get(root, "spritehit"))
        return FAIL(error, "this is a project file, not a scene; 'spritehit check' runs it");
    if (!json_has_no_repeats(root, error) || !json_only_keys(root, WORDS_OF(MEMBERS), error))
        return false;
    const Json *steps = json_get(root, "steps");
    int64_t step_count = -1;
    if (steps && !json_want_whole(steps, 0, SPRITEHIT_MAX_STEPS, &step_count, error))
        return FAIL_WITHIN(error, "steps");
    scene->steps = (int32_t)step_count;
    const Json *rules = json_get(root, "rules");
    RuleSource source = {text->context->files, &scene->arena, scene->file,
                         text->context->rule_defaults};
    if (!read_sprites(scene, json_get(root, "sprites"), error) ||
        (rules && !rules_from_json(&scene->rules, &source, rules, error)))
        return false;
    for (size_t i = 0; i < scene->rules.count; i++)
        if (scene->rules.items[i].to)
            return FAIL(
                error,
                "rules[%zu].to: the sprites of a scene have no properties, so none is a door", i);
    return true;
}

static bool is_json(const LevelText *text) {
    return text->json;
}

const LevelFormat OWN_FORMAT = {"a JSON object with \"sprites\"", ".scene.json", is_json,
                                .read = read_scene};
