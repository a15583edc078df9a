#include "read/godot/resources.h"

#include "base/path.h"
#include "read/spec.h"

#include <stdio.h>
#include <string.h>

#define WITHOUT_ART "or check the thing by its `shape:`, or with a stand-in (`as`)"

void *resources_new(Files *files) {
    Resources *resources = must_allocate(sizeof *resources);
    *resources = (Resources){.files = files, .outside = &files->outside};
    return resources;
}

void resources_free(void *library) {
    Resources *resources = library;
    table_free(&resources->texts, NULL);
    table_free(&resources->images, NULL);
    table_free(&resources->projects, NULL);
    table_free(&resources->uids, NULL);
    table_free(&resources->located, NULL);
    free(resources->key.items);
    free(resources->opened.items);
    arena_free(&resources->arena);
    free(resources);
}

static bool is_binary(const Document *document) {
    return !strncmp(document->text, "RSRC", 4) || !strncmp(document->text, "RSCC", 4);
}

bool godot_recognises(const Document *document) {
    return is_binary(document) ||
           ((document->first == '[' || document->first == ';') && strstr(document->text, "[gd_"));
}

bool godot_read(GodotFile *file, const Document *document, Arena *arena, Error *error) {
    if (is_binary(document))
        return FAIL(error,
                    "a binary Godot resource is not read; save it as .tscn or .tres, " WITHOUT_ART);
    if (!godot_parse(file, document, arena, error))
        return false;
    double format = variant_number(property(file->sections->header, "format"), 3);
    if (format < 3)
        return FAIL(error, "a Godot 3 file (format=%g) is not read; save it with Godot 4", format);
    return format <= 4 ||
           FAIL(error, "format=%g is newer than those that are read, 3 and 4", format);
}

static const char *keep_failure(Resources *resources, const char *path, Error *error) {
    if (path)
        error_locate(error, path, error->line);
    return arena_string(&resources->arena, error->message);
}

static GodotFile *open_text(Resources *resources, const char *path) {
    void **known = table_slot(&resources->texts, path, strlen(path));
    if (*known)
        return *known;
    GodotFile *file = *known = ARENA_NEW(&resources->arena, GodotFile, 1);
    file->path = path;
    LIST_ADD(&resources->opened, path);
    Input input;
    Document document;
    Error error;
    bool ok = input_open(&input, resources->files, path, INPUT_FILES_ONLY, &error);
    if (ok) {
        ok = document_load(&document, &input, &error) &&
             godot_read(file, &document, &resources->arena, &error);
        input_close(&input);
    }
    file->failure = ok ? NULL : keep_failure(resources, path, &error);
    return file;
}

static Resource open_file(Resources *resources, const char *from, const char *written,
                          const char *uid) {
    Bytes *key = &resources->key;
    const char *const texts[] = {from, written, uid};
    key->count = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        bytes_append(key, texts[i], strlen(texts[i]) + 1);
    void **known = table_slot(&resources->located, key->items, key->count);
    Resource *resource = *known;
    if (resource && resource->file)
        outside_note_text(resources->outside, resource->file->path);
    if (resource)
        return *resource;
    resource = *known = ARENA_NEW(&resources->arena, Resource, 1);
    Error error;
    const char *path = resources_locate(resources, from, written, uid, &error);
    resource->type = "";
    resource->name = arena_string(&resources->arena, path_base_name(path ? path : written));
    if (!path) {
        resource->failure = keep_failure(resources, NULL, &error);
    } else if (!ends_in_any(path, ".tscn .tres .scn .res")) {
        resource->path = path;
    } else {
        GodotFile *file = resource->file = open_text(resources, path);
        outside_note_text(resources->outside, path);
        if (!(resource->failure = file->failure)) {
            resource->type = variant_text(property(file->sections->header, "type"), "");
            resource->body = file->sections[file->section_count - 1].body;
        }
    }
    return *resource;
}

Resource resources_follow(Resources *resources, const Variant *reference) {
    if (reference && reference->text)
        return open_file(resources, reference->file->path, reference->text, "");
    if (!reference || !reference->call || !strcmp(reference->call, "null"))
        return (Resource){0};
    char key[256];
    if (reference->items)
        snprintf(key, sizeof key, "%.3s%s", reference->call, variant_text(reference->items, ""));
    else
        snprintf(key, sizeof key, "%.3s%g", reference->call, variant_part(reference, 0, 0));
    const Variant *number = property(reference->file->resources, key);
    if (!number)
        return (Resource){"", .failure = arena_format(
                                  &resources->arena,
                                  "it names the resource '%s', which %s does not list",
                                  key + strnlen(key, 3), path_base_name(reference->file->path))};
    const Section *section = &reference->file->sections[(size_t)number->number];
    if (*key == 'S')
        return (Resource){variant_text(property(section->header, "type"), ""),
                          .body = section->body};
    return open_file(resources, reference->file->path,
                     variant_text(property(section->header, "path"), ""),
                     variant_text(property(section->header, "uid"), ""));
}

static const char *import_path(Resources *resources, const char *path) {
    return arena_format(&resources->arena, "%s.import", path);
}

static bool verify_import(Resources *resources, const char *path, Error *error) {
    enum { FROM_ALPHA = 3 };
    const GodotFile *import = open_text(resources, import_path(resources, path));
    for (size_t i = 0; i < import->section_count; i++) {
        const char *importer =
            variant_text(property(import->sections[i].body, "importer"), "texture");
        if (strcmp(importer, "texture") != 0)
            return FAIL(error, "an image with the importer '%.80s' is not read", importer);
        if (variant_number(property(import->sections[i].body, "process/size_limit"), 0) != 0)
            return FAIL(error, "an image that is imported with a size_limit is not read");
        if (variant_number(property(import->sections[i].body, "process/channel_remap/alpha"),
                           FROM_ALPHA) != FROM_ALPHA)
            return FAIL(error, "an image that is imported with a channel_remap/alpha is not read");
    }
    return true;
}

static bool measure(Resources *resources, const char *path, ImageFile *image, Error *error) {
    if (ends_in_any(path, ".svg"))
        return FAIL(error, "SVG files are not read; export a PNG, " WITHOUT_ART);
    Input input;
    Image size;
    if (!verify_import(resources, path, error) ||
        !input_open(&input, resources->files, path, INPUT_FILES_ONLY, error))
        return false;
    bool ok = image_measure(&input, &size, error);
    input_close(&input);
    image->w = size.w;
    image->h = size.h;
    return ok;
}

const ImageFile *resources_image(Resources *resources, const char *path) {
    void **known = table_slot(&resources->images, path, strlen(path));
    ImageFile *image = *known;
    if (!image) {
        image = *known = ARENA_NEW(&resources->arena, ImageFile, 1);
        LIST_ADD(&resources->opened, path);
        image->ref = (AssetRef){.path = path, .frame = "0"};
        Error error;
        if (!measure(resources, path, image, &error))
            image->failure = keep_failure(resources, path, &error);
    }
    if (image->failure) {
        outside_note_text(resources->outside, path);
        outside_note_text(resources->outside, import_path(resources, path));
    }
    return image;
}
