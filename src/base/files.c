#include "base/files.h"

bool files_admit_input(Files *files, FileStamp input) {
    for (size_t i = 0; i < files->outputs.count; i++) {
        if (is_same_file(files->outputs.items[i], input)) {
            files->clashed = true;
            return false;
        }
    }
    return true;
}

void files_expect_input(Files *files, const char *path) {
    FileStamp stamp;
    if (files->outputs.count && file_stamp(path, &stamp))
        files_admit_input(files, stamp);
}

void files_free(Files *files) {
    free(files->outputs.items);
}
