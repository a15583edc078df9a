#include "cli/options.h"

#include "base/number.h"
#include "cli/generate.h"
#include "level/own/jump.h"
#include "read/batch/rows.h"
#include "record/lint.h"
#include "record/outline.h"

/* Every setter has the same parameters, and few need them all. */
#define SETTER(name)                                                                               \
    static bool name(Options *options, __attribute__((unused)) const char *value,                  \
                     __attribute__((unused)) int choice, __attribute__((unused)) Error *error)

#define PLAIN_SETTER(name, member, from)                                                           \
    SETTER(name) {                                                                                 \
        options->member = from;                                                                    \
        return true;                                                                               \
    }

#define WHOLE_SETTER(name, member, Type, least, most)                                              \
    SETTER(name) {                                                                                 \
        int64_t whole = 0;                                                                         \
        bool ok = number_parse_whole(value, least, most, &whole, error);                           \
        options->member = (Type)whole;                                                             \
        return ok;                                                                                 \
    }

PLAIN_SETTER(set_touching, settings.question.query.touching, true)
PLAIN_SETTER(set_measure, settings.question.query.measure, true)
PLAIN_SETTER(set_verdict, settings.question.query.verdict_only, true)
PLAIN_SETTER(set_all, settings.all, true)
PLAIN_SETTER(set_optional, request.rule.optional, (Optional)(OPTIONAL_A + choice))
PLAIN_SETTER(set_severity, request.rule.severity, (Severity)(SEVERITY_ERROR + choice))
PLAIN_SETTER(set_strict, settings.is_strict, true)
PLAIN_SETTER(set_as, request.as, value)
PLAIN_SETTER(set_own, request.rule.own, true)
PLAIN_SETTER(set_baseline, request.baseline, value)
PLAIN_SETTER(set_update_baseline, request.baseline_use, BASELINE_UPDATE)
PLAIN_SETTER(set_first, settings.first, true)
PLAIN_SETTER(set_lockstep, cache.lockstep, true)
PLAIN_SETTER(set_no_sweep, settings.no_sweep, true)
PLAIN_SETTER(set_input, request.syntax, choice)
PLAIN_SETTER(set_shape, request.hit_box, choice)
PLAIN_SETTER(add_ignored, request.of_art.ignored, options->request.of_art.ignored | 1U << choice)
PLAIN_SETTER(set_union, request.unites, true)
PLAIN_SETTER(set_root, request.root, value)
PLAIN_SETTER(set_format, report.format, &FORMATS[choice])
PLAIN_SETTER(set_json, report.format, &FORMATS[FORMAT_JSON])
PLAIN_SETTER(set_output, report.output, strcmp(value, "-") ? value : NULL)
PLAIN_SETTER(set_quiet, report.quiet, true)
PLAIN_SETTER(set_show, report.show, true)
PLAIN_SETTER(set_generate, generate, choice)
PLAIN_SETTER(set_help, help, true)
PLAIN_SETTER(set_version, version, true)

WHOLE_SETTER(set_threshold, cache.threshold, uint8_t, 0, 254)
WHOLE_SETTER(set_steps, settings.steps, int32_t, 0, SPRITEHIT_MAX_STEPS)
WHOLE_SETTER(set_max_hits, settings.max_hits, uint64_t, 1, UINT32_MAX)
WHOLE_SETTER(set_repeat, settings.repeats, uint32_t, 1, 10000000)
WHOLE_SETTER(set_jobs, cache.jobs, int, 1, 1024)
WHOLE_SETTER(set_max_points, request.most_points, size_t, 4, SPRITEHIT_MAX_OUTLINE)

SETTER(set_force) {
    options->report.force = options->request.force = true;
    return true;
}

SETTER(add_exclusion) {
    LIST_ADD(&options->request.exclusions, (Exclusion){.glob = value});
    return true;
}

SETTER(set_grid) {
    Arena arena = {0};
    SpriteSpec spec;
    spec_init(&spec);
    bool ok = spec_parse_key(&spec, arena_format(&arena, "grid=%s", value), error);
    options->request.of_art.grid = spec.asset.slicing;
    arena_free(&arena);
    return ok;
}

SETTER(set_expect) {
    options->request.rule.kind = choice;
    options->settings.question.expect = RULE_KINDS[choice].of_a_pair;
    return true;
}

#define NAMES_SETTER(name, member)                                                                 \
    SETTER(name) {                                                                                 \
        Request *request = &options->request;                                                      \
        request->member = names_joined(&request->arena, request->member, (Names){&value, 1});      \
        return true;                                                                               \
    }

NAMES_SETTER(add_from, rule.from)
NAMES_SETTER(add_platforms, rule.platforms)
NAMES_SETTER(add_hazards, rule.hazards)
NAMES_SETTER(add_walls, roles[ROLE_WALLS])
NAMES_SETTER(add_gates, roles[ROLE_GATES])
NAMES_SETTER(add_goals, roles[ROLE_GOALS])
NAMES_SETTER(add_scenery, roles[ROLE_SCENERY])
NAMES_SETTER(add_doors, roles[ROLE_DOORS])

SETTER(set_jump) {
    return jump_from_text(&options->request.rule.jump, value, error);
}

SETTER(add_climb) {
    return climb_from_text(&options->request.rule.climbs, &options->request.arena, value, error);
}

SETTER(set_at) {
    return rule_parse_at(&options->request.rule, value, error);
}

SETTER(set_method) {
    options->settings.question.query.method = (SpritehitMethod)choice;
    options->settings.question.chose_method = true;
    return true;
}

SETTER(set_picture) {
    options->report.picture = value;
    return strcmp(value, "-") != 0 ||
           FAIL(error, "a PNG needs a file; --show draws on the terminal");
}

static bool parse_length(const char *value, double *length, Error *error) {
    return number_parse(value, length, error) &&
           (*length >= 0 || FAIL(error, "cannot be negative"));
}

SETTER(set_clearance) {
    return parse_length(value, &options->settings.question.query.clearance, error);
}

SETTER(set_tolerance) {
    return parse_length(value, &options->settings.question.tolerance, error);
}

SETTER(set_cache) {
    int64_t mebibytes = 0;
    bool ok = number_parse_whole(value, 0, (int64_t)(SIZE_MAX >> 21), &mebibytes, error);
    options->cache.budget = (size_t)mebibytes << 20;
    return ok;
}

#define LIST_SETTER(name, member)                                                                  \
    SETTER(name) {                                                                                 \
        LIST_ADD(&options->member, value);                                                         \
        return true;                                                                               \
    }

NAMES_SETTER(add_chosen_rule, choice.rules)
PLAIN_SETTER(set_note, request.choice.note, value)
PLAIN_SETTER(set_project, request.project, value)
LIST_SETTER(add_between, request.between)

LIST_SETTER(add_rules, request.rule_files)
LIST_SETTER(add_to_scenes, request.added)

SETTER(add_search) {
    LIST_ADD(&options->request.search, value);
    return system_look(value, &(FileStamp){0}) == FILE_FOLDER ||
           FAIL(error, "%s is not a folder", value);
}

enum { ALL = 0 };

#define CHOICES(table) .choices = {table, COUNT_OF(table), sizeof *(table)}

const Option OPTIONS[] = {
    {"expect", "What to ask", .value = "WHAT", .choices = NAMED_RULE_WORDS, TAKES_QUESTION,
     "what counts as a pass (default: clear)", set_expect},
    {"method", .value = "HOW", CHOICES(METHOD_NAMES), TAKES_QUESTION,
     "the test to use (default: auto)", set_method},
    {"threshold", .value = "ALPHA", .needs = ALL,
     "solid means alpha above this, 0 to 254 (default: 0)", set_threshold},
    {"touching", .needs = TAKES_QUESTION, "count a gap of 0 as a collision", set_touching},
    {"clearance", .value = "D", .needs = TAKES_QUESTION,
     "count a gap of under D pixels as a collision", set_clearance},
    {"tolerance", .value = "D", .needs = TAKES_SLACK, "pass what is off by no more than D pixels",
     set_tolerance},
    {"measure", .needs = TAKES_QUESTION, "add the gap, and the shortest move that parts them",
     set_measure},
    {"verdict", .needs = TAKES_QUESTION, "stop at the first shared pixel, and count nothing",
     set_verdict},

    {"first", "What to check", .needs = TAKES_FIRST,
     "check the other sprites against the first only", set_first},
    {"lockstep", .needs = TAKES_CROWDS, "pair the nth frame with the nth, not with all",
     set_lockstep},
    {"between", .value = "A B", .needs = TAKES_RULES,
     "check the things A against the things B; may be repeated", add_between},
    {"rules", .value = "FILE", .needs = TAKES_RULES, "use this file's rules, not the scenes' own",
     add_rules},
    {"optional", .value = "SIDE", CHOICES(OPTIONAL_NAMES), TAKES_RULES,
     "let this side of a rule select nothing", set_optional},
    {"walls", .value = "GLOB", .needs = TAKES_WALLS,
     "what the player collides with; may be repeated", add_walls},
    {"gates", .value = "GLOB", .needs = TAKES_WALLS, "locked doors, breakable blocks and the like",
     add_gates},
    {"goals", .value = "GLOB", .needs = TAKES_WALLS, "the things that end a level", add_goals},
    {"doors", .value = "GLOB", .needs = TAKES_WALLS, "the things that lead to another place",
     add_doors},
    {"scenery", .value = "GLOB", .needs = TAKES_WALLS, "the things that no check is about",
     add_scenery},
    {"as", .value = "SPRITE", .needs = TAKES_WALKER,
     "the player's body, or a stand-in for each thing", set_as},
    {"at", .value = "ORIGIN", .needs = TAKES_RULES,
     "put the stand-in on this point of the thing's box", set_at},
    {"from", .value = "GLOB", .needs = TAKES_WALKER, "the things at which the player starts",
     add_from},
    {"platforms", .value = "GLOB", .needs = TAKES_WALKER, "floors that the player can get through",
     add_platforms},
    {"hazards", .value = "GLOB", .needs = TAKES_WALKER, "what the player must not touch",
     add_hazards},
    {"jump", .value = "SIZE", .needs = TAKES_WALKER,
     "walk with gravity, as in height=48,distance=96", set_jump},
    {"climbs", .value = "GLOB", .needs = TAKES_WALKER,
     "where the player moves freely, as on a ladder", add_climb},
    {"severity", .value = "LEVEL", CHOICES(SEVERITY_NAMES), TAKES_RULES,
     "what a rule's failures are (default: error)", set_severity},
    {"strict", .needs = TAKES_STRICT, "fail on warnings too", set_strict},
    {"own", .needs = TAKES_RULES, "hold each thing only against its own parts", set_own},
    {"add", .value = "SPRITE", .needs = TAKES_RULES,
     "put this into each scene, in the group 'added'", add_to_scenes},
    {"all", .needs = TAKES_CROWDS, "report the pairs that pass too", set_all},
    {"baseline", .value = "FILE", .needs = TAKES_BASELINE,
     "fail only on findings that are not in this file", set_baseline},
    {"update-baseline", .needs = TAKES_UPDATE,
     "accept the present findings, by writing them to the baseline", set_update_baseline},
    {"rule", .value = "NAME", .needs = TAKES_CHOICE, "take all the findings of this check or rule",
     add_chosen_rule},
    {"note", .value = "TEXT", .needs = TAKES_CHOICE, "keep this reason with them", set_note},
    {"project", .value = "PATH", .needs = TAKES_CHOICE, "the project, if it is not the nearest one",
     set_project},
    {"max-hits", .value = "N", .needs = TAKES_CROWDS, "stop each level after N findings",
     set_max_hits},

    {"steps", "Motion", .value = "N", .needs = TAKES_QUESTION, "check steps 0 to N", set_steps},
    {"no-sweep", .needs = TAKES_QUESTION, "look at the steps only, as a game loop does",
     set_no_sweep},

    {"grid", "Art", .value = "WxH", .needs = TAKES_GRID,
     "cut every file into such cells; auto guesses them", set_grid},
    {"shape", .value = "KIND", CHOICES(HIT_BOX_NAMES), TAKES_HIT_BOX,
     "the kind of hit box (default: polygon)", set_shape},
    {"max-points", .value = "N", .needs = TAKES_HIT_BOX,
     "the most points for a frame (default: 16)", set_max_points},
    {"union", .needs = TAKES_HIT_BOX, "give one hit box for all the frames", set_union},
    {"ignore", .value = "CHECK", CHOICES(FLAW_NAMES), TAKES_IGNORE,
     "leave out a check; may be repeated", add_ignored},

    {"search", "Files", .value = "DIR", .needs = ALL,
     "look here too for files that are named in others", add_search},
    {"exclude", .value = "GLOB", .needs = TAKES_EXCLUDE, "leave out these files; may be repeated",
     add_exclusion},
    {"input", .value = "SYNTAX", CHOICES(SYNTAX_NAMES), TAKES_ROWS,
     "how rows are written (default: by extension)", set_input},
    {"root", .value = "DIR", .needs = TAKES_ROWS,
     "where image paths start (default: FILE's folder)", set_root},

    {"format", "Output", .value = "FORMAT", CHOICES(FORMATS), ALL,
     "how results are written (default: text)", set_format},
    {"json", .needs = ALL, "short for --format json", set_json},
    {"output", .letter = 'o', "FILE", .needs = ALL,
     "also write a report: .html, .json, .csv or .xml", set_output},
    {"force", .needs = ALL, "replace a file that would otherwise be kept", set_force},
    {"quiet", .letter = 'q', .needs = ALL, "print no results", set_quiet},
    {"picture", .value = "FILE", .needs = TAKES_PICTURES, "draw the result as a PNG", set_picture},
    {"show", .needs = TAKES_PICTURES, "draw the result in the terminal", set_show},

    {"repeat", "Speed", .value = "N", .needs = TAKES_QUESTION,
     "time N runs of a check; give the median", set_repeat},
    {"jobs", .letter = 'j', "N", .needs = ALL, "threads for images and levels (default: the cores)",
     set_jobs},
    {"cache", .value = "MIB", .needs = ALL, "memory for masks that are kept (default: 256)",
     set_cache},

    {"help", "About", 'h', .needs = ALL, "show this help", set_help},
    {"version", .needs = ALL, "show the version, the kernel and the formats", set_version},
    {"generate", .value = "WHAT", CHOICES(GENERATORS), ALL,
     "print the man page or a completion script", set_generate},
};

bool option_offers(const Option *option, size_t choice, const Command *command) {
    if (option->set == set_expect)
        return choice < EXPECT_COUNT || command->takes & TAKES_RULES;
    return option->set != set_format || format_serves(&FORMATS[choice], command->families);
}

const size_t OPTION_COUNT = COUNT_OF(OPTIONS);
