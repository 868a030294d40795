#include "batch/query_file.h"

#include "batch/shard.h"

struct syntax query_file_syntax(const struct game *game, const struct settings *settings)
{
    return (struct syntax){.any_whitespace = layout_of(settings->layout).end != END_BY_LINE,
                           .columns = {game->columns, game->width}};
}

static bool run_queries(struct evaluation *evaluation, const struct batch *batch,
                        struct cursor *cursor, const struct opening *opening, grundy_error *error)
{
    struct assembler *assembler = assembler_open(batch, &cursor->lexer, &evaluation->sink, error);
    game_hold(batch->game);
    bool evaluated = assembler && assembler_begin(assembler, opening, error);
    game_release(batch->game);
    evaluated = evaluated && pipeline_run(cursor, assembler, evaluation, error);
    assembler_close(assembler);
    return evaluated;
}

static bool run_shard(struct evaluation *evaluation, const struct batch *batch,
                      struct cursor *cursor, struct opening *opening, grundy_error *error)
{
    struct shard shard;
    if (!shard_enter(&shard, cursor, opening, evaluation->settings, error))
        return false;
    evaluation->record->nbytes -= cursor->lexer.offset;
    return run_queries(evaluation, batch, cursor, opening, error) ||
           shard_place_error(&shard, error);
}

/* A game's tables may serve other callers too, and have been computed for them. */
static double table_seconds_of(struct game *game)
{
    game_hold(game);
    double seconds = game->table_seconds;
    game_release(game);
    return seconds;
}

bool query_file_evaluate(struct evaluation *evaluation, struct game *game, struct cursor *cursor,
                         grundy_error *error)
{
    const struct settings *settings = evaluation->settings;
    struct layout layout = layout_of(settings->layout);
    if (!game_can_print(game, settings->print, error) ||
        (settings->nshards && !shard_suits(&cursor->reader, layout, error)) ||
        !layout_suits(layout, game_has_sums(game), error))
        return false;
    struct style style = style_of(settings, "1", "0");
    struct batch batch = batch_of(game, &style, layout.end, settings);
    struct opening opening;
    double seconds_before = table_seconds_of(game);
    bool evaluated = opening_read(&opening, cursor, &batch, settings->layout, error) &&
                     (settings->nshards ? run_shard(evaluation, &batch, cursor, &opening, error)
                                        : run_queries(evaluation, &batch, cursor, &opening, error));
    opening_free(&opening);
    evaluation->record->table_seconds += table_seconds_of(game) - seconds_before;
    return evaluated;
}
