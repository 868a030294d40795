/* The public functions that open and close a game, and tell of the library. */
#include "grundy.h"

#include <limits.h>
#include <stdlib.h>

#include "api/call.h"
#include "base/saved.h"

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
    grundy_error own;
    struct settings settings;
    return conclude(settings_from(&settings, options, NULL, &own), &own, error);
}

grundy_status grundy_spare_input(const char *path, const char *const *options, grundy_error *error)
{
    grundy_error own;
    struct settings settings;
    bool is_spared = settings_from(&settings, options, NULL, &own) &&
                     outputs_spare(&settings.outputs, path, &own);
    return conclude(is_spared, &own, error);
}

static size_t text_nbytes(const char *text)
{
    return text ? strlen(text) + 1 : 0;
}

/* Copies the text to *room, and moves that past it. */
static const char *keep_text(char **room, const char *text)
{
    *room += text_nbytes(text);
    return text ? memcpy(*room - text_nbytes(text), text, text_nbytes(text)) : NULL;
}

/* The texts that it needs follow it in memory. */
static bool open_game(grundy_game **game, const char *text, struct settings *settings,
                      grundy_error *error)
{
    char full_path[PATH_MAX];
    const char *file = grundy_game_file(text);
    file = file ? realpath(file, full_path) : NULL;
    grundy_game *opened = malloc(sizeof *opened + text_nbytes(text) + text_nbytes(settings->cache) +
                                 text_nbytes(file));
    if (!opened)
        return fail_memory(error);
    char *room = (char *)(opened + 1);
    text = keep_text(&room, text);
    settings->cache = keep_text(&room, settings->cache);
    settings->game_file = keep_text(&room, file);
    if (!catalog_open(opened, text, settings, error)) {
        free(opened);
        return false;
    }
    opened->text = text;
    *game = opened;
    return true;
}

grundy_status grundy_open_watched(grundy_game **game, const char *text, const char *const *options,
                                  const grundy_watcher *watcher, grundy_error *error)
{
    grundy_error own;
    struct settings settings;
    if (game)
        *game = NULL;
    bool opened = is_given(game, "game", &own) && game && is_given(text, "text", &own) &&
                  settings_from(&settings, options, watcher, &own) &&
                  (!settings.cache || saved_prepare(settings.cache, &own)) &&
                  open_game(game, text, &settings, &own);
    return conclude(opened, &own, error);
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
