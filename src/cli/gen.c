#include "cli/cli.h"
#include "cli/output.h"

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    struct grundy_game game = {0};
    struct output output;
    struct sink sink = {.write = output_write, .context = &output};
    bool succeeded = output_open(&output, invocation->output_path, error) &&
                     catalog_open(&game, invocation->operands[0], &invocation->settings, error) &&
                     gen_file(&game, &invocation->gen, &invocation->settings, &sink, error);
    game_close(game.game);
    return exit_status_of(output_close(&output, succeeded, error));
}

const struct command gen_command = {
    .name = "gen",
    .bit = GEN,
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Make a random query file from a seed.",
    .example = "grundy gen wand --size 100M --digits 1..1000 --losing 0.5 -o big.txt",
    .run = run,
};
