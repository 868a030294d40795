#include "api/evaluate.h"

#include "batch/query_file.h"
#include "text/doubts.h"

static bool check_layout(const struct grundy_game *game, const struct settings *settings,
                         grundy_error *error)
{
    const char *option = settings->nshards                 ? "--shard"
                         : settings->layout != LAYOUT_AUTO ? "--layout"
                         : *settings->columns              ? "--columns"
                         : settings->until.count           ? "--until"
                                                           : NULL;
    return game->game || !option ||
           fail(error, GRUNDY_BAD_ARGUMENT, "%s has a layout of its own; leave out %s",
                game->entry->prefix, option);
}

static bool skip_titles(struct cursor *cursor, const struct settings *settings, grundy_error *error)
{
    struct head head;
    bool skipped =
        head_read(&head, cursor, &(struct head_wishes){.header = settings->header}, error) &&
        doubts_raise(&head, cursor, error);
    head_free(&head);
    return skipped;
}

static bool flush_answers(void *sink, grundy_error *error)
{
    return sink_flush_lines(sink, error);
}

bool evaluate_source(struct evaluation *evaluation, const struct grundy_game *game,
                     struct source source, grundy_error *error)
{
    const struct settings *settings = evaluation->settings;
    const struct problem *problem = game->entry->problem;
    if (!check_layout(game, settings, error))
        return false;
    struct syntax syntax = problem ? (struct syntax){.any_whitespace = true, .as_scanf = true}
                                   : query_file_syntax(settings);
    struct cursor cursor;
    bool evaluated = cursor_open(&cursor, source, settings, syntax, error);
    cursor.before_waiting.call = flush_answers;
    cursor.before_waiting.context = &evaluation->sink;
    evaluated =
        evaluated && (problem ? skip_titles(&cursor, settings, error) &&
                                    problem->evaluate(problem, evaluation, &cursor, error)
                              : query_file_evaluate(evaluation, game->game, &cursor, error));
    grundy_record *record = evaluation->record;
    record->nbytes += cursor.lexer.offset;
    record->nqueries += evaluation->sink.pending.nqueries;
    record->nwins += evaluation->sink.pending.nwins;
    record->threads = (unsigned)larger(record->threads, 1);
    record->mapped = cursor.reader.kind == READER_MMAP;
    return sink_close(&evaluation->sink, cursor_close(&cursor, evaluated, error), error);
}

bool generate_file(const struct grundy_game *game, const struct gen_request *request,
                   struct sink *sink, grundy_error *error)
{
    const struct problem *problem = game->entry->problem;
    bool made =
        gen_check_request(request, error) && check_layout(game, &game->settings, error) &&
        (problem ? problem->generate(problem, request, &game->settings, sink, error)
                 : gen_query_file(game->game, *request, game->settings.layout, sink, error));
    if (!made)
        sink->pending.text.nbytes = 0;
    return sink_close(sink, made, error);
}
