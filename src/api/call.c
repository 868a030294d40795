#include "api/call.h"

#include "base/options/options.h"

bool is_given(const void *pointer, const char *name, grundy_error *error)
{
    if (!pointer)
        fail(error, GRUNDY_BAD_ARGUMENT, "%s cannot be NULL", name);
    return pointer;
}

static void prepare(struct call *call, grundy_game *game, grundy_output output)
{
    call->opened = game;
    call->held = NULL;
    call->sink = (struct sink){.write = output.write, .context = output.context};
}

bool call_begin_alone(struct call *call, const char *const *options, const grundy_watcher *watcher,
                      grundy_output output)
{
    prepare(call, NULL, output);
    call->settings = settings_default();
    call->settings.reader = READER_FREAD;
    if (watcher)
        call->settings.observer = *watcher;
    return settings_set_all(&call->settings, options, AT_OPENING, &call->error);
}

bool call_begin(struct call *call, grundy_game *game, const char *const *options,
                grundy_output output)
{
    prepare(call, game, output);
    if (!is_given(game, "game", &call->error))
        return false;
    call->settings = game->settings;
    return settings_set_all(&call->settings, options, AT_A_CALL, &call->error) &&
           catalog_spare_rule_files(game, &call->settings.outputs, &call->error);
}

bool call_hold(struct call *call)
{
    if (!catalog_has_positions(call->opened, &call->error))
        return false;
    game_hold(call->held = call->opened->game);
    return true;
}

grundy_status call_end(struct call *call, bool succeeded, grundy_error *error)
{
    if (call->held)
        game_release(call->held);
    if (sink_close(&call->sink, succeeded, &call->error))
        return GRUNDY_OK;
    if (error)
        *error = call->error;
    return call->error.status;
}
