#include "cli/with_game.h"

enum exit_status with_game(const struct invocation *invocation, report_fn *report,
                           grundy_error *error)
{
    struct output output;
    grundy_game *opened = NULL;
    bool succeeded = output_open(&output, invocation->output_path, error) &&
                     open_game(&opened, invocation, invocation->operands[0], error) &&
                     catalog_has_positions(opened, error);
    if (succeeded) {
        game_hold(opened->game);
        succeeded = report(invocation, opened->game, &output, error);
        game_release(opened->game);
    }
    grundy_close(opened);
    return exit_status_of(output_close(&output, succeeded, error));
}

bool show_rules(const struct game *game, struct output *output, grundy_error *error)
{
    struct buffer text = {0};
    bool described = game->class->describe(game, &text);
    if (described)
        output_printf(output, "rules: %s%s\n", text.bytes,
                      game->settings.misere  ? " The player who cannot move wins."
                      : game->settings.draws ? " Endless play is a draw."
                                             : "");
    buffer_free(&text);
    return described || fail_memory(error);
}
