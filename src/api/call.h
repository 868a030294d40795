/* What every public function does first and last. */
#ifndef API_CALL_H
#define API_CALL_H

#include "catalog/catalog.h"
#include "text/read/reader.h"

struct call {
    grundy_game *opened;
    struct game *held;
    struct settings settings; /* the game's, with the call's own options */
    struct sink sink;
    grundy_error error;
};

/* It must be ended even if this fails. */
bool call_begin(struct call *call, grundy_game *game, const char *const *options,
                grundy_output output);

/* The same without a game, from the library's defaults. `watcher` may be NULL. */
bool call_begin_alone(struct call *call, const char *const *options, const grundy_watcher *watcher,
                      grundy_output output);

/* Refuses a problem, and holds the game until the end. */
bool call_hold(struct call *call);

/* Writes what the sink has, and hands any error to the caller. */
grundy_status call_end(struct call *call, bool succeeded, grundy_error *error);

bool is_given(const void *pointer, const char *name, grundy_error *error);

#endif
