#include "base/system.h"
#include "cli/execute.h"
#include "cli/generate.h"
#include "cli/help.h"
#include "core/inner.h"

#include <errno.h>

/* A mistyped name would otherwise test one kernel in the belief that it is another. */
static bool kernel_is_as_asked(Error *error) {
    const char *wanted = getenv("SPRITEHIT_KERNEL");
    if (!wanted || !*wanted || !strcmp(wanted, spritehit_kernel_name()))
        return true;
    error_set(error, "SPRITEHIT_KERNEL: no kernel '%.40s' runs here; valid:", wanted);
    for (size_t i = 0; sh_runnable_kernel_name(i); i++)
        error_append(error, "%s %s", i ? "," : "", sh_runnable_kernel_name(i));
    return false;
}

static int tell_about(const Options *options, Console *console) {
    Writer *out = writer_new(SYSTEM_STDOUT);
    if (options->help && !*options->command->name && !options->request.operands.count)
        put_overview(out);
    else if (options->help)
        put_help(out, options->command);
    else if (options->version)
        put_version(out);
    else
        GENERATORS[options->generate].put(out);
    bool written = writer_flush(out);
    if (!written && out->failure != EPIPE)
        console_say(console, strerror(out->failure));
    free(out);
    return written ? EXIT_AS_EXPECTED : EXIT_NO_ANSWER;
}

int main(int argc, char **argv) {
    system_init();
    Console console = {0};
    Options options;
    Error error;
    int status = EXIT_NO_ANSWER;
    if (!options_parse(&options, argc, argv, &error) || !kernel_is_as_asked(&error)) {
        console_say(&console, error.message);
    } else if (argc < 2) {
        put_overview(console_writer(&console));
        writer_flush(console.writer);
    } else if (options.help || options.version || options.generate >= 0) {
        status = tell_about(&options, &console);
    } else {
        status = execute(&options, &console);
    }
    options_free(&options);
    console_free(&console);
    return status;
}
