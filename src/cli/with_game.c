#include "cli/with_game.h"

enum exit_status with_game(const struct invocation *invocation, report_fn *report,
                           grundy_error *error)
{
    struct output output;
    struct game *game = NULL;
    if (output_open(&output, invocation->output_path, error))
        game = catalog_open_game(invocation->operands[0], &invocation->settings, error);
    bool succeeded = false;
    if (game) {
        game_hold(game);
        succeeded = report(invocation, game, &output, error);
        game_release(game);
        game_close(game);
    }
    return exit_status_of(output_close(&output, succeeded, error));
}

bool show_rules(const struct game *game, struct output *output, grundy_error *error)
{
    struct buffer text = {0};
    bool described = game->class->describe(game, &text);
    if (described)
        output_printf(output, "rules: %s\n", text.bytes);
    buffer_free(&text);
    return described || fail_memory(error);
}
