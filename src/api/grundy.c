/* The public functions that open and close a game, and tell of the library. */
#include "grundy.h"

#include <stdlib.h>

#include "api/call.h"

const char *grundy_version(void)
{
    return GRUNDY_VERSION;
}

const char *grundy_kernel_at(size_t index)
{
    enum isa isa = ISA_SCALAR;
    for (; isa < ISA_COUNT && index > 0; index--)
        isa = machine_next_isa(isa);
    return isa < ISA_COUNT ? isa_names[isa] : NULL;
}

grundy_status grundy_check_options(const char *const *options, grundy_error *error)
{
    struct call call;
    return call_end(&call, call_begin_alone(&call, options, NULL, (grundy_output){0}), error);
}

grundy_status grundy_spare_input(const char *path, const char *const *options, grundy_error *error)
{
    struct call call;
    bool is_spared = call_begin_alone(&call, options, NULL, (grundy_output){0}) &&
                     outputs_spare(&call.settings.outputs, path, &call.error);
    return call_end(&call, is_spared, error);
}

grundy_status grundy_open_watched(grundy_game **game, const char *text, const char *const *options,
                                  const grundy_watcher *watcher, grundy_error *error)
{
    struct call call;
    if (game)
        *game = NULL;
    bool opened = call_begin_alone(&call, options, watcher, (grundy_output){0}) &&
                  is_given(game, "game", &call.error) && is_given(text, "text", &call.error) &&
                  catalog_open_kept(game, text, call.settings, &call.error);
    return call_end(&call, opened, error);
}

grundy_status grundy_open(grundy_game **game, const char *text, const char *const *options,
                          const grundy_observer *observer, grundy_error *error)
{
    grundy_watcher watcher = {0};
    if (observer)
        watcher =
            (grundy_watcher){observer->note, observer->progress, .context = observer->context};
    return grundy_open_watched(game, text, options, &watcher, error);
}

void grundy_close(grundy_game *game)
{
    if (game)
        catalog_close(game);
    free(game);
}

unsigned grundy_counters(const grundy_game *game)
{
    return game && game->game ? game->game->width : 0;
}
