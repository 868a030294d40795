#include "api/call.h"

#include "base/options/options.h"

grundy_status conclude(bool succeeded, const grundy_error *own, grundy_error *callers)
{
    if (!succeeded && callers)
        *callers = *own;
    return succeeded ? GRUNDY_OK : own->status;
}

bool is_given(const void *pointer, const char *name, grundy_error *error)
{
    if (!pointer)
        fail(error, GRUNDY_BAD_ARGUMENT, "%s cannot be NULL", name);
    return pointer;
}

bool settings_from(struct settings *settings, const char *const *options,
                   const grundy_watcher *observer, grundy_error *error)
{
    *settings = settings_default();
    settings->reader = READER_FREAD;
    if (observer)
        settings->observer = *observer;
    return settings_set_all(settings, options, AT_OPENING, error);
}

bool call_begin(struct call *call, grundy_game *game, const char *const *options,
                grundy_output output)
{
    call->opened = game;
    call->held = NULL;
    call->sink = (struct sink){.write = output.write, .context = output.context};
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
    return conclude(sink_close(&call->sink, succeeded, &call->error), &call->error, error);
}

bool input_open(struct source *source, grundy_input input, const struct settings *settings,
                grundy_error *error)
{
    if (!input.bytes)
        return source_open(source, input.path, settings, error);
    *source =
        (struct source){input.path ? input.path : "<buffer>", NULL, input.bytes, input.nbytes};
    return true;
}
