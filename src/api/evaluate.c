#include "api/evaluate.h"

#include "batch/shard.h"
#include "judges/judge.h"

static bool run_queries(struct evaluation *evaluation, struct game *game, struct cursor *cursor,
                        enum layout_kind layout, grundy_error *error)
{
    struct style style = style_of(evaluation->settings, "1", "0");
    struct assembler assembler;
    uint64_t start = cursor->lexer.offset;
    bool evaluated =
        assembler_init(&assembler, game, &cursor->lexer, &evaluation->sink, &style, layout,
                       error) &&
        pipeline_run(cursor, &assembler, evaluation->settings, evaluation->record, error);
    assembler_free(&assembler);
    evaluation->record->nbytes -= start;
    return evaluated;
}

static bool run_shard(struct evaluation *evaluation, struct game *game, struct cursor *cursor,
                      grundy_error *error)
{
    struct shard shard;
    return shard_enter(&shard, cursor, game, evaluation->settings, error) &&
           (run_queries(evaluation, game, cursor, LAYOUT_LINES, error) ||
            shard_place_error(&shard, error));
}

/* A game's tables may serve other callers too, and have been computed for them. */
static double table_seconds_of(struct game *game)
{
    game_hold(game);
    double seconds = game->table_seconds;
    game_release(game);
    return seconds;
}

static bool run_game(struct evaluation *evaluation, struct game *game, struct cursor *cursor,
                     grundy_error *error)
{
    const struct settings *settings = evaluation->settings;
    double seconds_before = table_seconds_of(game);
    bool evaluated = settings->nshards
                         ? run_shard(evaluation, game, cursor, error)
                         : run_queries(evaluation, game, cursor, settings->layout, error);
    evaluation->record->table_seconds += table_seconds_of(game) - seconds_before;
    return evaluated;
}

bool evaluate_source(struct evaluation *evaluation, const struct grundy_game *game,
                     struct source source, grundy_error *error)
{
    const struct settings *settings = evaluation->settings;
    if (!judge_allows(game->judge, settings, error))
        return false;
    struct syntax syntax = {.any_whitespace =
                                game->judge || layout_of(settings->layout).end != END_BY_LINE,
                            .blanks_only = game->judge,
                            .columns = game->judge ? NULL : game->game->columns};
    struct cursor cursor;
    bool evaluated = cursor_open(&cursor, source, settings, syntax, error) &&
                     (game->judge ? judge_evaluate(game->judge, evaluation, &cursor, error)
                                  : run_game(evaluation, game->game, &cursor, error));
    grundy_record *record = evaluation->record;
    record->nbytes += cursor.lexer.offset;
    record->nqueries += evaluation->sink.pending.nqueries;
    record->nwins += evaluation->sink.pending.nwins;
    record->threads = (unsigned)larger(record->threads, 1);
    record->mapped = cursor.reader.kind == READER_MMAP;
    evaluated = cursor_close(&cursor, evaluated, error);
    grundy_error later; /* only the first error is reported */
    evaluated = sink_flush(&evaluation->sink, evaluated ? error : &later) && evaluated;
    buffer_free(&evaluation->sink.pending.text);
    return evaluated;
}
