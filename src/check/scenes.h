/* Checks scene files against their own rules, or against rules that they all share. */
#pragma once

#include "check/run.h"

typedef struct SceneRequest {
    const char *const *files;
    size_t file_count;
    const char *const *between; /* two globs for each rule */
    size_t between_count;
    const char *const *rule_files;
    size_t rule_file_count;
} SceneRequest;

void scenes_check(Run *run, const SceneRequest *request);
