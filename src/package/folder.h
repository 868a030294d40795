/* A folder that is filled under a hidden name, and takes its own only when it is whole. */
#ifndef PACKAGE_FOLDER_H
#define PACKAGE_FOLDER_H

#include <limits.h>

#include "output/sink.h"

struct folder {
    const char *path;
    char holder[PATH_MAX]; /* beside it; empty unless it is open */
    const grundy_watcher *watcher;
    grundy_error *error;
};

/* A text that is built with sink_put. */
#define BLANK_PAGE ((struct sink){.is_draft = true})

static inline struct text text_of(const struct buffer *buffer)
{
    return (struct text){buffer_items(buffer), buffer->nbytes};
}

/* Refuses a path that is taken. */
bool folder_check(const char *path, grundy_error *error);

/* The watcher hears that there is unsaved work, until the folder is closed. */
bool folder_open(struct folder *folder, const char *path, const grundy_watcher *watcher,
                 grundy_error *error);

/* Unless all went well, nothing is left. Passes on `succeeded`, unless it cannot be kept. */
bool folder_close(struct folder *folder, bool succeeded);

/* `part` is a path within it, which is made if need be. */
bool folder_add_part(struct folder *folder, const char *part);

enum file_kind { PLAIN_FILE = 0666, RUNNABLE_FILE = 0777 };
bool folder_add(struct folder *folder, const char *part, const char *name, enum file_kind kind,
                struct text text);

/* The same, and it leaves the page blank. */
bool folder_add_page(struct folder *folder, const char *part, const char *name, enum file_kind kind,
                     struct sink *page);

/* Replaces `bytes` by all of an input's, with a NUL after them. */
bool read_whole(grundy_input input, const struct settings *settings, struct buffer *bytes,
                grundy_error *error);

#endif
