#include "level/tiled/classes.h"

#include "base/folder.h"
#include "base/path.h"
#include "level/tiled/from_json.h"

#include <string.h>

enum { MAX_MEMBERS = 4096, DEEPEST_CLASS = 32 };

const Element *classes_find(const Classes *classes, ClassUse use, const char *name) {
    if (!*name)
        return NULL;
    return table_get(&classes->by_name[use], name, strlen(name));
}

const Element *classes_of_property(const Classes *classes, const Element *property) {
    return classes_find(classes, USE_PROPERTY, element_text(property, "propertytype", ""));
}

void classes_free(void *classes) {
    for (int use = 0; use < CLASS_USES; use++)
        table_free(&((Classes *)classes)->by_name[use], NULL);
}

/* Counts the members of nested classes too, and stops as soon as there are too many. */
static bool members_fit(const Classes *classes, const Element *owner, int depth, int *count) {
    const Element *members = element_child(owner, "properties");
    if (!members)
        return true;
    if (depth > DEEPEST_CLASS)
        return false;
    FOR_EACH_CHILD(member, members) {
        if (++*count > MAX_MEMBERS || !members_fit(classes, member, depth + 1, count) ||
            !members_fit(classes, classes_of_property(classes, member), depth + 1, count))
            return false;
    }
    return true;
}

static void **slot_of(Classes *classes, ClassUse use, const Element *definition) {
    const char *name = element_text(definition, "name", "");
    return table_slot(&classes->by_name[use], name, strlen(name));
}

/* Classes from before Tiled 1.9 have no `useAs`, and serve only as the types of properties. */
static bool is_used_as(const Element *definition, ClassUse use) {
    static const char *const NAMES[CLASS_USES] = {"property", "layer", "object", "tile"};
    const Element *uses = element_child(definition, "useAs");
    if (!uses)
        return use == USE_PROPERTY;
    FOR_EACH_CHILD(item, uses) {
        if (!strcmp(element_text(item, "value", ""), NAMES[use]))
            return true;
    }
    return false;
}

/* Of two classes with one name and one use, Tiled takes the first. */
static void add_class(Classes *classes, const Element *definition) {
    for (ClassUse use = 0; use < CLASS_USES; use++)
        if (is_used_as(definition, use) && !*slot_of(classes, use, definition))
            *slot_of(classes, use, definition) = (void *)definition;
}

static bool verify_class(const Classes *classes, const Element *definition, Error *error) {
    return members_fit(classes, definition, 0, &(int){0}) ||
           FAIL(error,
                "the class '%.80s' holds itself, or is past the limit of %d members or %d levels",
                element_text(definition, "name", ""), MAX_MEMBERS, DEEPEST_CLASS);
}

/* In XML, an object type holds its properties directly, and calls their values `default`. */
static const Element *as_class(Arena *arena, const Element *type) {
    if (!element_child(type, "property"))
        return type;
    Element *definition = element_add(arena, NULL, "class");
    definition->attributes = type->attributes;
    Element *members = element_add(arena, definition, "properties");
    FOR_EACH_CHILD(property, type) {
        Element *member = element_add(arena, members, "property");
        member->attributes = property->attributes;
        element_set(arena, member, "value", element_text(property, "default", ""));
    }
    return definition;
}

/* Tiled lets an object type replace the class of its name, in all of that class's uses. */
static void add_object_type(Classes *classes, const Element *type) {
    const void *replaced = *slot_of(classes, USE_OBJECT, type);
    replaced = replaced ? replaced : *slot_of(classes, USE_TILE, type);
    for (ClassUse use = 0; use < CLASS_USES; use++) {
        void **slot = slot_of(classes, use, type);
        if (use == USE_OBJECT || use == USE_TILE)
            *slot = (void *)type;
        else if (*slot == replaced)
            *slot = NULL;
    }
}

/* Tiled opens a project whose file of object types is gone, so that is only worth a note. */
static bool read_object_types(Library *library, Classes *classes, const char *written,
                              Error *error) {
    Arena *arena = &library->arena;
    const char *path = classes->types_path =
        files_find(library->files, arena, path_folder(arena, classes->path), written, error);
    if (!path)
        return false;
    if (!path_exists(path)) {
        files_note(library->files, arena_format(arena, "%s: its objectTypesFile %s is not there",
                                                classes->path, path));
        return true;
    }
    const Element *types = library_read_root(library, path, "objecttypes", error);
    if (!types)
        return FAIL_AT(error, path, error->line);
    FOR_EACH_CHILD(type, types) {
        const Element *definition = as_class(arena, type);
        add_object_type(classes, definition);
        if (!verify_class(classes, definition, error))
            return FAIL_AT(error, path, type->line);
    }
    return true;
}

static bool read_classes(Library *library, Classes *classes, Error *error) {
    const Json *json =
        json_read(library->files, classes->path, JSON_STRICT, &library->arena, error);
    const Element *project = json ? tiled_classes_from_json(json, &library->arena, error) : NULL;

    if (!project)
        return false;
    FOR_EACH_CHILD(definition, project) {
        add_class(classes, definition);
    }
    FOR_EACH_CHILD(definition, project) {
        if (!verify_class(classes, definition, error))
            return false;
    }
    const char *types = element_text(project, "objectTypesFile", "");
    return !*types || read_object_types(library, classes, types, error);
}

/* Of several, it takes the first by name. */
static const char *project_in(Arena *arena, const char *folder) {
    Strings names = {0};
    Error ignored;
    folder_list(folder, arena, &names, &ignored);
    const char *path = NULL;
    for (size_t i = 0; !path && i < names.count; i++)
        if (ends_in_any(names.items[i], ".tiled-project"))
            path = path_join(arena, folder, names.items[i]);
    free(names.items);
    return path;
}

/* The folder is a real path with a closing slash, or "" above the root. */
static const Classes *classes_at(Library *library, const char *folder) {
    Arena *arena = &library->arena;
    void **known = table_slot(&library->classes_by_folder, folder, strlen(folder));
    if (!*known) {
        Classes *classes = *known = ARENA_NEW(arena, Classes, 1);
        classes->path = *folder ? project_in(arena, folder) : NULL;
        Error error = {0};
        if (classes->path && !read_classes(library, classes, &error)) {
            error_locate(&error, classes->path, classes->types_path ? 0 : error.line);
            classes->failure = arena_string(arena, error.message);
        }
    }
    const Classes *classes = *known;
    if (classes->path || !*folder)
        return classes;
    return classes_at(library, path_folder(arena, arena_text(arena, folder, strlen(folder) - 1)));
}

static bool has_any(const Classes *classes) {
    size_t count = 0;
    for (int use = 0; use < CLASS_USES; use++)
        count += classes->by_name[use].count;
    return count;
}

const Classes *classes_for_map(Library *library, const char *map, Error *error) {
    Arena *arena = &library->arena;
    const char *folder = path_folder(arena, map);
    folder = system_real_path(arena, *folder ? folder : ".");
    if (!ends_in_any(folder, "/"))
        folder = arena_format(arena, "%s/", folder);
    const Classes *classes = classes_at(library, folder);
    if (classes->failure || has_any(classes))
        outside_note_text(&library->files->outside, classes->path);
    if (classes->types_path)
        outside_note_text(&library->files->outside, classes->types_path);
    if (!classes->failure)
        return classes;
    error_set(error, "%s", classes->failure);
    return NULL;
}
