#include "cli/cli.h"
#include "cli/output.h"

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    grundy_game *game = NULL;
    struct output output;
    struct sink sink = {.write = output_write, .context = &output};
    bool succeeded = output_open(&output, invocation->output_path, error) &&
                     open_game(&game, invocation, invocation->operands[0], error) &&
                     generate_file(game, &invocation->gen, &sink, error);
    grundy_close(game);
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
