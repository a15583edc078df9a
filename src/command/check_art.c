/* The part of `check` that lints the project's art. */
#include "art/lint.h"
#include "base/path.h"
#include "command/command.h"
#include "finding/pass.h"
#include "game/gate.h"

static bool lies_at_or_below(const char *path, const char *chosen) {
    size_t length = strlen(chosen);
    return !strncmp(path, chosen, length) && (!path[length] || path[length] == '/');
}

static void keep_the_chosen(ArtFiles *files, const Strings *chosen) {
    const char **real = ARENA_NEW(&files->arena, const char *, chosen->count);
    for (size_t i = 0; i < chosen->count; i++)
        real[i] = system_real_path(&files->arena, asset_owner_of(chosen->items[i], &files->arena));
    size_t kept = 0;
    for (size_t i = 0; i < files->list.count; i++) {
        const char *path = system_real_path(&files->arena, files->list.items[i].text);
        size_t at = 0;
        while (at < chosen->count && !lies_at_or_below(path, real[at]))
            at++;
        if (at < chosen->count)
            files->list.items[kept++] = files->list.items[i];
    }
    files->list.count = kept;
}

ArtFiles find_art(Run *run, const Request *request) {
    ArtFiles files = {0};
    Error error;
    if (!art_files_add_project(&files, run, &request->art, &error))
        run_emit_error(run, &error, NULL);
    if (request->chosen.count)
        keep_the_chosen(&files, &request->chosen);
    art_files_exclude(&files, &request->exclusions);
    return files;
}

/* A renamed folder must not switch its entry off unnoticed. */
static void warn_if_idle(Run *run, const Request *request, const ArtEntry *entry,
                         const ArtFiles *files) {
    for (size_t i = 0; i < files->list.count; i++)
        if (art_entry_fits(entry, files->list.items[i].name))
            return;
    const char *words =
        arena_format(&run->arena, "'%s' of art finds no file", entry->files.items->glob);
    Record place = {&LEVEL_RECORD, .file = request->project, .rule = RULE_OF_THE_ROLES,
                    .line = request->art.line, .severity = SEVERITY_WARNING};
    pass_alone(run, (FaultRecord){place, "present", words, .known_by = words, .is_plain = true});
}

void check_art(Run *run, const Request *request, const ArtFiles *files, Omissions *omissions) {
    const Art *art = &request->art;
    for (const ArtEntry *entry = art->entries; entry < art->entries + art->count; entry++) {
        for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
            if (entry->settings.ignored >> flaw & 1)
                LIST_ADD(&omissions->lists[OMITS_ART],
                         arena_format(&run->arena, "%s in %s", FLAW_NAMES[flaw],
                                      entry->files.items->glob));
        if (!request->chosen.count)
            warn_if_idle(run, request, entry, files);
    }
    if (files->list.count)
        run->totals.art_files =
            lint_files(run, files, (FrameTask){.tell_failure = gate_tell_unreadable_art});
    run->totals.compared_nothing &= !run->totals.art_files;
}
