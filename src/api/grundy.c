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
    grundy_error own;
    struct settings settings;
    return conclude(settings_from(&settings, options, NULL, &own), &own, error);
}

static bool open_game(grundy_game **game, const char *text, const struct settings *settings,
                      grundy_error *error)
{
    grundy_game *opened = malloc(sizeof *opened + strlen(text) + 1);
    if (!opened)
        return fail_memory(error);
    if (!catalog_open(opened, text, settings, error)) {
        free(opened);
        return false;
    }
    opened->text = memcpy(opened + 1, text, strlen(text) + 1);
    *game = opened;
    return true;
}

grundy_status grundy_open(grundy_game **game, const char *text, const char *const *options,
                          const grundy_observer *observer, grundy_error *error)
{
    grundy_error own;
    struct settings settings;
    if (game)
        *game = NULL;
    bool opened = is_given(game, "game", &own) && is_given(text, "text", &own) &&
                  settings_from(&settings, options, observer, &own) &&
                  open_game(game, text, &settings, &own);
    return conclude(opened, &own, error);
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
