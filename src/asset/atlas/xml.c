/* Starling and Sparrow. */
#include "asset/atlas/atlas.h"
#include "base/number.h"
#include "base/table.h"

#include <string.h>

typedef struct Reading {
    Atlas *atlas;
    Arena scratch;
    Table pivots; /* by a frame's name less its closing digits, as Starling shares them */
} Reading;

static bool read_pivot(Reading *reading, const Element *element, AssetFrame *frame, Error *error) {
    size_t stem = strlen(frame->name);
    while (stem && is_digit(frame->name[stem - 1]))
        stem--;
    const SpritehitVector *pivot = table_get(&reading->pivots, frame->name, stem);
    if (element_text(element, "pivotX", NULL) || element_text(element, "pivotY", NULL)) {
        SpritehitVector *own = ARENA_NEW(&reading->scratch, SpritehitVector, 1);
        if (!element_number(element, "pivotX", &own->x, error) ||
            !element_number(element, "pivotY", &own->y, error))
            return false;
        pivot = *table_slot(&reading->pivots, frame->name, stem) = own;
    }
    if (pivot)
        frame_set_pivot_in_pixels(frame, *pivot);
    return true;
}

static bool read_frame(Reading *reading, const Element *element, Error *error) {
    const char *width = element_text(element, "width", NULL) ? "width" : "w";
    const char *height = element_text(element, "height", NULL) ? "height" : "h";
    if (!element_text(element, width, NULL) || !element_text(element, height, NULL))
        return FAIL(error, "it has no width or no height");
    bool turned = element_flag(element, "rotated");
    PackedFrame packed = {.turns = turned,
                          .flip_x = element_flag(element, "flipX"),
                          .flip_y = element_flag(element, "flipY")};
    if (!element_number(element, "x", &packed.sheet_x, error) ||
        !element_number(element, "y", &packed.sheet_y, error) ||
        !element_number(element, width, turned ? &packed.h : &packed.w, error) ||
        !element_number(element, height, turned ? &packed.w : &packed.h, error) ||
        !element_number(element, "frameX", &packed.x, error) ||
        !element_number(element, "frameY", &packed.y, error) ||
        !element_number(element, "frameWidth", &packed.frame_w, error) ||
        !element_number(element, "frameHeight", &packed.frame_h, error))
        return false;
    packed.x = -packed.x;
    packed.y = -packed.y;
    packed.trimmed = packed.frame_w > 0 && packed.frame_h > 0;
    AssetFrame *frame =
        atlas_add_frame(reading->atlas, element_text(element, "name", ""), packed, error);
    return frame && read_pivot(reading, element, frame, error);
}

static bool read_root(Reading *reading, const Element *root, Error *error) {
    if (element_is(root, "svg"))
        return FAIL(error, "SVG files are not read; export a PNG");
    if (element_is(root, "plist"))
        return atlas_read_plist(reading->atlas, root, error);
    if (!element_is(root, "TextureAtlas"))
        return FAIL(error,
                    "this XML is not an atlas of a kind that is read, as it starts with <%.80s>%s",
                    root->name,
                    element_is(root, "map")       ? "; check it with 'spritehit scene'"
                    : element_is(root, "tileset") ? "; name its image, with grid="
                                                  : "");
    if (root->first_child && !element_child(root, "SubTexture"))
        return FAIL_OTHER_KIND(error, arena_format(&reading->scratch,
                                                   "it has <%.80s> in place of <SubTexture>",
                                                   root->first_child->name));
    Atlas *atlas = reading->atlas;
    LIST_ADD(&atlas->pages,
             arena_string(&atlas->asset->arena, element_text(root, "imagePath", "")));
    FOR_EACH_CHILD(child, root) {
        if (element_is(child, "SubTexture") && !read_frame(reading, child, error)) {
            error->line = child->line;
            return FAIL_WITHIN(error, "frame '%s'", element_text(child, "name", ""));
        }
    }
    return true;
}

static bool starts_entity(const char *text) {
    size_t length = strspn(text + 1, "#0123456789abcdefghijklmnopqrstuvwxyzABCDEF");
    return length && text[1 + length] == ';';
}

/* Flash names the frames of a font after their letters, and escapes none. */
static void escape_names(const Document *document, Bytes *escaped) {
    static const char START[] = " name=\"";
    const char *at = document->text;
    for (const char *name; (name = strstr(at, START));) {
        bytes_append(escaped, at, (size_t)(name - at) + strlen(START));
        for (at = name + strlen(START); *at && *at != '"'; at++) {
            const char *entity = *at == '<'                         ? "&lt;"
                                 : *at == '&' && !starts_entity(at) ? "&amp;"
                                                                    : NULL;
            bytes_append(escaped, entity ? entity : at, entity ? strlen(entity) : 1);
        }
    }
    bytes_append(escaped, at, (size_t)(document->text + document->size - at));
}

static bool parse_xml(Atlas *atlas, Document *document, Error *error) {
    Reading reading = {.atlas = atlas};
    Bytes text = {0};
    escape_names(document, &text);
    const Element *root =
        xml_parse(&(Document){text.items, text.count, '<'}, &reading.scratch, error);
    free(text.items);
    bool ok = root && read_root(&reading, root, error);
    table_free(&reading.pivots, NULL);
    arena_free(&reading.scratch);
    return ok;
}

static bool is_xml(const AssetInput *file) {
    return file->document.first == '<';
}

static bool read_xml(Asset *asset, AssetInput *file, Error *error) {
    return atlas_read(asset, file, parse_xml, error);
}

const AssetFormat XML_ATLAS_FORMAT = {is_xml, .read = read_xml};
