#include "finding/ids.h"

#include "base/path.h"
#include "record/lint.h"

void ids_keep(Ids *ids, const char *id) {
    table_item(&ids->kept, id, strlen(id), &ids->arena, sizeof(bool));
}

static uint64_t digest_of_text(const char *text, uint64_t digest) {
    return digest_of(text, strlen(text) + 1, digest);
}

static uint64_t digest_of_number(uint64_t number, uint64_t digest) {
    unsigned char bytes[sizeof number];
    for (size_t i = 0; i < sizeof number; i++)
        bytes[i] = (unsigned char)(number >> 8 * i);
    return digest_of(bytes, sizeof bytes, digest);
}

/* It starts with a letter, so that no spreadsheet takes it for a number, and has no vowel, so that
 * it spells no word. */
static void spell(char *id, uint64_t digest) {
    static const char SIGNS[] = "bcdfghjkmnpqrstvwxz23456789";
    enum { LETTERS = 19 };
    for (size_t i = 0; i < ID_LENGTH; i++) {
        size_t choices = i ? sizeof SIGNS - 1 : LETTERS;
        id[i] = SIGNS[digest % choices];
        digest /= choices;
    }
    id[ID_LENGTH] = '\0';
}

void ids_give(Ids *ids, const Identity *identity, const char *accepted_as) {
    char *id = identity->reported->id;
    uint64_t digest = digest_of_text(identity->what, digest_of_text(identity->rule, 0));
    digest = digest_of_number(identity->surroundings.walls, digest);
    /* A finding that lies in no level is about its file. */
    if (!identity->site.stage)
        digest = digest_of_text(identity->record->kind == &LINT_RECORD
                                    ? ((const LintRecord *)identity->record)->known_as
                                    : path_base_name(identity->record->file),
                                digest);
    uint64_t *count = table_item(&ids->alike, &digest, sizeof digest, &ids->arena, sizeof *count);
    digest = digest_of_number((*count)++, digest);

    bool *is_taken = table_get(&ids->kept, accepted_as, strlen(accepted_as));
    if (is_taken && !*is_taken) {
        *is_taken = true;
        memcpy(id, accepted_as, ID_LENGTH + 1);
        return;
    }
    for (spell(id, digest); table_get(&ids->kept, id, ID_LENGTH); spell(id, digest))
        digest = digest_of_number(0, digest);
}

void ids_free(Ids *ids) {
    table_free(&ids->alike, NULL);
    table_free(&ids->kept, NULL);
    arena_free(&ids->arena);
}
