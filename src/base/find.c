/* A name inside a file often held only on the machine that saved it. */
#include "base/files.h"
#include "base/folder.h"
#include "base/path.h"

#include <ctype.h>
#include <string.h>

typedef struct Candidate {
    const char *path;
    const struct Candidate *next;
} Candidate;

typedef struct Finding {
    Files *files;
    Arena *arena;
    const char *found, *rival;
} Finding;

/* `scope` is the folder as it is now, or all zero for what lies under --search. */
static void **slot_of(const Finding *finding, FileStamp scope, const char *name) {
    size_t size = sizeof scope + strlen(name);
    char *key = memcpy(must_allocate(size), &scope, sizeof scope);
    for (size_t i = sizeof scope; i < size; i++)
        key[i] = (char)tolower((unsigned char)*name++);
    void **slot = table_slot(&finding->files->by_lower_name, key, size);
    free(key);
    return slot;
}

/* Each folder is listed once, however many names are missing from it. */
static const Candidate *look_up(const Finding *finding, const char *folder, const char *name) {
    Files *files = finding->files;
    FileStamp scope = {0};
    if (folder && system_look(folder, &scope) != FILE_FOLDER)
        return NULL;
    if (table_add(&files->by_lower_name, &scope, sizeof scope)) {
        Strings paths = {0};
        Error ignored;
        if (folder)
            folder_list(folder, &files->arena, &paths, &ignored);
        for (size_t i = 0; !folder && i < files->search.count; i++)
            folder_walk(files->search.items[i], &files->arena, &paths, &ignored);
        for (size_t i = 0; i < paths.count; i++) {
            void **slot = slot_of(finding, scope, path_base_name(paths.items[i]));
            *slot =
                arena_copy(&files->arena, &(Candidate){paths.items[i], *slot}, sizeof(Candidate));
        }
        free(paths.items);
    }
    return *slot_of(finding, scope, name);
}

static bool find_in_any_case(Finding *finding, const char *folder, const char *name) {
    Arena *arena = finding->arena;
    size_t root = system_is_absolute(name) ? strcspn(name, "/") + !!strchr(name, '/') : 0;
    const char *path = root ? arena_text(arena, name, root) : folder;
    name += root;
    const char *rival = NULL;
    for (size_t length; (length = strcspn(name += strspn(name, "/"), "/")); name += length) {
        const char *step = arena_text(arena, name, length);
        if (!path_exists(path_join(arena, path, step))) {
            const Candidate *first = look_up(finding, *path ? path : ".", step);
            if (!first)
                return false;
            step = first->path;
            if (first->next)
                rival = path_join(arena, path, first->next->path);
        }
        path = path_join(arena, path, arena_string(arena, step));
    }
    if (!file_stamp(path, &(FileStamp){0}))
        return false;
    finding->found = path;
    finding->rival = rival;
    return true;
}

/* In folders, and then in letters of the same case. */
static size_t shared_end(const char *a, const char *b) {
    size_t folders = 0;
    bool same_case = true;
    size_t score = 0;
    for (size_t i = strlen(a), k = strlen(b);; i--, k--) {
        int of_a = i ? (unsigned char)a[i - 1] : '/';
        int of_b = k ? (unsigned char)b[k - 1] : '/';
        if (tolower(of_a) != tolower(of_b))
            return score;
        same_case = same_case && of_a == of_b;
        if (of_a == '/')
            score = 2 * ++folders + same_case;
        if (!i || !k)
            return score;
    }
}

static bool find_by_search(Finding *finding, const char *name) {
    size_t best = 0;
    FileStamp chosen = {0};
    for (const Candidate *each = look_up(finding, NULL, path_base_name(name)); each;
         each = each->next) {
        size_t score = shared_end(each->path, name);
        FileStamp stamp;
        if (score < best || !file_stamp(each->path, &stamp) ||
            (score == best && is_same_file(stamp, chosen)))
            continue;
        finding->rival = score == best ? finding->found : NULL;
        finding->found = each->path;
        chosen = stamp;
        best = score;
    }
    return best;
}

const char *files_find(Files *files, Arena *arena, const char *folder, const char *written,
                       Error *error) {
    const char *as_written = path_join(arena, folder, written);
    if (path_exists(as_written))
        return as_written;
    char *name = arena_string(arena, written);
    for (char *at = name; (at = strchr(at, '\\'));)
        *at = '/';
    Finding finding = {.files = files, .arena = arena};
    system_lock(&files->lock);
    bool found =
        *path_base_name(name) && (find_in_any_case(&finding, folder, name) ||
                                  find_in_any_case(&finding, folder, path_base_name(name)) ||
                                  find_by_search(&finding, name));
    system_unlock(&files->lock);
    if (finding.rival) {
        error_set(error, "%s is not there, and both %s and %s could be meant", written,
                  finding.found, finding.rival);
        return NULL;
    }
    if (found)
        files_note(files,
                   arena_format(arena, "%s is not there; using %s", as_written, finding.found));
    return found ? finding.found : as_written;
}
