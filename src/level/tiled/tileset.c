#include "level/tiled/tileset.h"

#include "base/path.h"
#include "level/tiled/classes.h"
#include "level/tiled/from_json.h"
#include "read/keys.h"

#include <string.h>

void *library_new(Files *files) {
    Library *library = must_allocate(sizeof *library);
    *library = (Library){.files = files};
    return library;
}

void library_free(void *library) {
    library_clear(library);
    free(library);
}

void library_clear(Library *library) {
    for (size_t i = 0; i < library->tilesets.count; i++)
        table_free(&library->tilesets.items[i]->tiles, NULL);
    free(library->tilesets.items);
    table_free(&library->tilesets_by_path, NULL);
    table_free(&library->templates_by_path, NULL);
    table_free(&library->classes_by_folder, classes_free);
    arena_free(&library->arena);
}

bool tiled_root_is(const Element *root, const char *kind, Error *error) {
    return element_is(root, kind) ||
           FAIL(error, "this is a '%.80s', not a Tiled %s", root->name, kind);
}

const char *tiled_class(const Element *element) {
    const char *name = element_text(element, "class", "");
    return *name ? name : element_text(element, "type", "");
}

static const Element *parse_either(Document *document, const char *kind, Arena *arena,
                                   Error *error) {
    if (document->first == '<')
        return xml_parse(document, arena, error);
    Arena tree = {0};
    const Json *json = json_parse(document, JSON_STRICT, &tree, error);
    const Element *root = json ? tiled_from_json(json, kind, arena, error) : NULL;
    arena_free(&tree);
    return root;
}

const Element *library_read_root(Library *library, const char *path, const char *kind,
                                 Error *error) {
    Input input;
    if (!input_open(&input, library->files, path, INPUT_FILES_ONLY, error))
        return NULL;
    Document document;
    const Element *root = document_load(&document, &input, error)
                              ? parse_either(&document, kind, &library->arena, error)
                              : NULL;
    input_close(&input);
    return root && tiled_root_is(root, kind, error) ? root : NULL;
}

static const char *find(Library *library, const char *file, const char *source, Error *error) {
    Arena *arena = &library->arena;
    const char *path = files_find(library->files, arena, path_folder(arena, file),
                                  arena_string(arena, source), error);
    if (path)
        outside_note_text(&library->files->outside, path);
    return path;
}

/* The first word is the default. */
static bool read_choice(const Element *element, const char *attribute, Words words, int *row,
                        Error *error) {
    return words_choose(words, attribute, element_text(element, attribute, words_at(words, 0)), row,
                        error);
}

static bool read_style(Tileset *tileset, const Element *element, Error *error) {
    static const char *const ALIGNMENTS[] = {"unspecified", "topleft",    "top",   "topright",
                                             "left",        "center",     "right", "bottomleft",
                                             "bottom",      "bottomright"};
    static const char *const RENDER_SIZES[] = {"tile", "grid"};
    static const char *const FILL_MODES[] = {"stretch", "preserve-aspect-fit"};
    const Element *offset = element_child(element, "tileoffset");
    int alignment;
    int render_size;
    int fill_mode;
    if (!read_choice(element, "objectalignment", WORDS_OF(ALIGNMENTS), &alignment, error) ||
        !read_choice(element, "tilerendersize", WORDS_OF(RENDER_SIZES), &render_size, error) ||
        !read_choice(element, "fillmode", WORDS_OF(FILL_MODES), &fill_mode, error) ||
        !element_number(offset, "x", &tileset->offset.x, error) ||
        !element_number(offset, "y", &tileset->offset.y, error))
        return false;
    tileset->alignment = alignment - 1;
    tileset->fills_grid = render_size;
    tileset->keeps_aspect = fill_mode;
    return true;
}

static bool read_side(const Element *element, const char *attribute, int64_t *side, Error *error) {
    return element_whole(element, attribute, 0, SPRITEHIT_MAX_SIDE, side, error);
}

static const Tileset *read_tileset(Library *library, const Element *element, const char *file,
                                   Error *error) {
    Tileset *tileset = ARENA_NEW(&library->arena, Tileset, 1);
    LIST_ADD(&library->tilesets, tileset);
    tileset->file = file;
    tileset->name = element_text(element, "name", "");
    tileset->has_isometric_grid =
        !strcmp(element_text(element_child(element, "grid"), "orientation", ""), "isometric");
    tileset->sheet = element_child(element, "image");
    bool ok = read_side(element, "tilewidth", &tileset->tile_w, error) &&
              read_side(element, "tileheight", &tileset->tile_h, error) &&
              read_side(element, "margin", &tileset->margin, error) &&
              read_side(element, "spacing", &tileset->spacing, error) &&
              read_style(tileset, element, error);
    if (ok && tileset->sheet && (!tileset->tile_w || !tileset->tile_h))
        ok = FAIL(error, "the tileset needs a tilewidth and a tileheight");
    for (const Element *tile = element->first_child; ok && tile; tile = tile->next) {
        int64_t id = 0;
        if (element_is(tile, "tile") && (ok = element_whole(tile, "id", 0, GID_NUMBER, &id, error)))
            *table_slot(&tileset->tiles, &id, sizeof id) = (void *)tile;
    }
    return ok ? tileset : NULL;
}

static const Tileset *external_tileset(Library *library, const char *file, const char *source,
                                       Error *error) {
    static const Tileset AUTOMAPPING = {"Automapping Rules", ":/automap-tiles.tsx",
                                        .is_blank = true};
    if (ends_in_any(source, AUTOMAPPING.file))
        return &AUTOMAPPING;
    const char *path = find(library, file, source, error);
    if (!path)
        return NULL;
    const Tileset *tileset = table_get(&library->tilesets_by_path, path, strlen(path));
    if (tileset)
        return tileset;
    const Element *root = library_read_root(library, path, "tileset", error);
    if (root && element_text(root, "source", NULL))
        error_set(error, "a tileset file cannot name another as its source");
    else if (root && (tileset = read_tileset(library, root, path, error)))
        return *table_slot(&library->tilesets_by_path, path, strlen(path)) = (void *)tileset;
    error_locate(error, path, error->line);
    return NULL;
}

static int by_first_gid(const void *a, const void *b) {
    return ORDER(((const TilesetUse *)a)->first_gid, ((const TilesetUse *)b)->first_gid);
}

bool library_read_tilesets(Library *library, Library *own, const Element *owner, const char *file,
                           Tilesets *tilesets, Error *error) {
    size_t count = 0;
    FOR_EACH_CHILD(child, owner) {
        count += element_is(child, "tileset");
    }
    *tilesets = (Tilesets){ARENA_NEW(&own->arena, TilesetUse, count), 0};
    FOR_EACH_CHILD(child, owner) {
        if (!element_is(child, "tileset"))
            continue;
        const char *source = element_text(child, "source", NULL);
        TilesetUse use = {.first_gid = 1};
        if (element_whole(child, "firstgid", 1, GID_NUMBER, &use.first_gid, error))
            use.tileset = source ? external_tileset(library, file, source, error)
                                 : read_tileset(own, child, file, error);
        if (!use.tileset) {
            error->line = child->line;
            return FAIL_WITHIN(error, "tileset");
        }
        tilesets->items[tilesets->count++] = use;
    }
    LIST_SORT(tilesets, by_first_gid);
    return true;
}

static bool read_template(Library *library, const char *path, Template *template, Error *error) {
    const Element *root = library_read_root(library, path, "template", error);
    if (!root)
        return false;
    template->object = element_child(root, "object");
    if (!template->object)
        return FAIL(error, "the template holds no object");
    if (element_text(template->object, "template", NULL))
        return FAIL(error, "a template's object cannot name a template itself");
    return library_read_tilesets(library, library, root, path, &template->tilesets, error);
}

const Template *library_template(Library *library, const char *source, const char *file,
                                 Error *error) {
    const char *path = find(library, file, source, error);
    if (!path)
        return NULL;
    Template *template = table_get(&library->templates_by_path, path, strlen(path));
    if (template) {
        for (size_t i = 0; i < template->tilesets.count; i++)
            outside_note_text(&library->files->outside, template->tilesets.items[i].tileset->file);
        return template;
    }
    template = ARENA_NEW(&library->arena, Template, 1);
    template->file = path;
    if (read_template(library, path, template, error))
        return *table_slot(&library->templates_by_path, path, strlen(path)) = template;
    error_locate(error, path, error->line);
    return NULL;
}

bool tileset_tile(const Tileset *tileset, uint32_t id, Tile *tile) {
    *tile = (Tile){tileset, table_get(&tileset->tiles, &(int64_t){id}, sizeof(int64_t)), 0, id};
    return tileset->sheet || tileset->is_blank || element_child(tile->element, "image");
}

bool tile_find(const Tilesets *tilesets, uint32_t gid, Tile *tile, Error *error) {
    int64_t number = gid & GID_NUMBER;
    size_t passed = 0;
    BISECT(passed, tilesets->count, middle, tilesets->items[middle].first_gid <= number);
    const TilesetUse *use = passed ? &tilesets->items[passed - 1] : NULL;
    if (!use || !tileset_tile(use->tileset, (uint32_t)(number - use->first_gid), tile))
        return FAIL(error, "no tileset holds the tile id %u", gid & GID_NUMBER);
    tile->gid = gid;
    return true;
}

bool image_to_spec(const Element *image, const char *file, Arena *arena, SpriteSpec *spec,
                   Error *error) {
    const char *source = element_text(image, "source", "");
    const char *clear_colour = element_text(image, "trans", "");
    if (*source)
        spec_set_still(spec, arena, file, source);
    else
        spec->refusal = "an image that is embedded in a map or tileset is not read";
    /* A size that is not valid counts as none, since Tiled itself goes by the image. */
    Error ignored;
    if (!read_side(image, "width", &spec->asset.stated_w, &ignored) ||
        !read_side(image, "height", &spec->asset.stated_h, &ignored))
        spec->asset.stated_w = spec->asset.stated_h = 0;
    spec->asset.solidity.keyed = *clear_colour;
    return !*clear_colour || colour_parse(clear_colour, spec->asset.solidity.key, error) ||
           FAIL_WITHIN(error, "its transparent colour");
}

static bool read_sub_rectangle(const Element *tile, SpriteSpec *spec, Error *error) {
    int64_t part[4] = {0};
    if (!read_side(tile, "x", &part[0], error) || !read_side(tile, "y", &part[1], error) ||
        !read_side(tile, "width", &part[2], error) || !read_side(tile, "height", &part[3], error))
        return false;
    if (!part[2] || !part[3])
        return !(part[0] || part[1] || part[2] || part[3]) ||
               FAIL(error, "its sub-rectangle needs a width and a height");
    spec->asset.slicing.cropped = true;
    spec->asset.slicing.crop_x = (int32_t)part[0];
    spec->asset.slicing.crop_y = (int32_t)part[1];
    spec->asset.slicing.crop_w = (int32_t)part[2];
    spec->asset.slicing.crop_h = (int32_t)part[3];
    return true;
}

bool tile_to_spec(const Tile *tile, Arena *arena, SpriteSpec *spec, Error *error) {
    const Tileset *tileset = tile->tileset;
    const Element *image = tileset->sheet ? tileset->sheet : element_child(tile->element, "image");
    if (!image_to_spec(image, tileset->file, arena, spec, error))
        return false;
    if (!tileset->sheet) {
        spec->asset.solidity =
            (Solidity){0}; /* Tiled applies a transparent colour to sheets only */
        return read_sub_rectangle(tile->element, spec, error);
    }
    spec->asset.slicing.cell_w = (int32_t)tileset->tile_w;
    spec->asset.slicing.cell_h = (int32_t)tileset->tile_h;
    spec->asset.slicing.margin = (int32_t)tileset->margin;
    spec->asset.slicing.spacing = (int32_t)tileset->spacing;
    spec->asset.frame = arena_format(arena, "%u", tile->id);
    return true;
}
