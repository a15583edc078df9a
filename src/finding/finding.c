#include "finding/finding.h"

/* A finding and all that it owns are one block of memory. */
typedef struct Block {
    Finding finding;
    Question question;
    ReportedSprite sprites[2];
    char texts[];
} Block;

/* The places of the texts that a block must copy. */
typedef struct Texts {
    const char **places[32];
    size_t count, size;
} Texts;

static void list_text(Texts *texts, const char **place) {
    if (!*place)
        return;
    assert(texts->count < COUNT_OF(texts->places));
    texts->places[texts->count++] = place;
    texts->size += strlen(*place) + 1;
}

static Texts texts_of(Block *block) {
    Texts texts = {0};
    Finding *finding = &block->finding;
    Record *record = &finding->record;
    const char **const of_any[] = {&record->file, &record->level,    &record->rule,  &record->model,
                                   &record->to,   &record->to_level, &record->advice};
    for (size_t i = 0; i < COUNT_OF(of_any); i++)
        list_text(&texts, of_any[i]);
    for (ReportedSprite *sprite = block->sprites; sprite < block->sprites + 2; sprite++) {
        const char **const of_a_sprite[] = {&sprite->name,      &sprite->about, &sprite->title,
                                            &sprite->found_at,  &sprite->thing, &sprite->layer,
                                            &sprite->frame_name};
        for (size_t i = 0; i < COUNT_OF(of_a_sprite); i++)
            list_text(&texts, of_a_sprite[i]);
    }
    if (record->kind == &ERROR_RECORD)
        list_text(&texts, &finding->error.message);
    if (as_fault(record)) {
        list_text(&texts, &finding->fault.words);
        list_text(&texts, &finding->fault.plain_words);
        list_text(&texts, &finding->fault.known_by);
    }
    return texts;
}

static void copy_texts(Block *block) {
    Texts texts = texts_of(block);
    char *at = block->texts;
    for (size_t i = 0; i < texts.count; i++) {
        size_t size = strlen(*texts.places[i]) + 1;
        *texts.places[i] = memcpy(at, *texts.places[i], size);
        at += size;
    }
}

static void describe_side(Block *block, int side, Stage *stage) {
    Subject *subject = &block->finding.sides[side];
    ReportedSprite *sprite = &block->sprites[side];
    stage_report(stage, subject->frame, subject->thing, side, sprite);
    /* Joining takes time, and only pictures show more of `b` than its first sprite. */
    if (subject->joined.count && (side == 0 || stage->run->cache.settings.extras.colours))
        block->finding.groups[side] =
            stage_join(stage, subject->joined.items, subject->joined.count, &sprite->mover);
}

Finding *finding_new(const Finding *draft, Stage *stage) {
    assert(draft->record.kind && !draft->groups[0] && !draft->groups[1]);
    Block borrowed = {.finding = *draft};
    if (stage && record_is_a_group_of_cells(&draft->record))
        LIST_ADD(&borrowed.finding.cells, draft->record.area);

    if (as_fault(&draft->record))
        borrowed.finding.fault.shortfall = borrowed.finding.fault.mistake = NULL;
    for (int side = 0; side < 2; side++) {
        if (stage && draft->sides[side].thing)
            describe_side(&borrowed, side, stage);
        borrowed.finding.sides[side].joined = (SpriteIds){0};
    }
    Block *block = must_allocate(sizeof *block + texts_of(&borrowed).size);
    *block = borrowed;
    copy_texts(block);
    Finding *finding = &block->finding;
    Record *record = &finding->record;
    record->a = block->sprites[0].name ? &block->sprites[0] : NULL;
    record->b = block->sprites[1].name ? &block->sprites[1] : NULL;
    if (record->a)
        record->line = record->a->line;
    if (record->kind == &PAIR_RECORD) {
        block->question = *finding->pair.question;
        finding->pair.question = &block->question;
    }
    return finding;
}

void finding_free(Finding *finding) {
    while (finding) {
        Finding *next = (Finding *)finding->record.also;
        free(finding->cells.items);
        spritehit_group_free(finding->groups[0]);
        spritehit_group_free(finding->groups[1]);
        free(finding);
        finding = next;
    }
}
