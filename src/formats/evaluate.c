#include "formats/evaluate.h"

#include "formats/judge.h"

static bool evaluate_queries(struct evaluation *evaluation, struct game *game,
                             struct cursor *cursor, grundy_error *error)
{
    const struct settings *settings = evaluation->settings;
    struct style style = style_of(settings, "1", "0");
    struct assembler assembler;
    bool evaluated = assembler_init(&assembler, game, &cursor->lexer, &evaluation->sink, &style,
                                    settings->layout, error) &&
                     pipeline_run(cursor, &assembler, settings, &evaluation->record, error);
    assembler_free(&assembler);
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
                                  : evaluate_queries(evaluation, game->game, &cursor, error));
    evaluation->record.nbytes += cursor.lexer.offset;
    evaluation->record.reader = cursor.reader.kind;
    evaluated = cursor_close(&cursor, evaluated, error);
    return sink_flush(&evaluation->sink, error) && evaluated;
}

bool evaluation_finish(struct evaluation *evaluation, bool succeeded, grundy_error *error)
{
    struct answers *answers = &evaluation->sink.pending;
    if (succeeded && evaluation->settings->print == PRINT_COUNT)
        succeeded = answer_totals(&answers->text, answers->nqueries, answers->nwins)
                        ? sink_flush(&evaluation->sink, error)
                        : fail_memory(error);
    buffer_free(&answers->text);
    return succeeded;
}
