#include "jobs/evaluate.h"

#include "batch/query_file.h"
#include "gen/gen.h"
#include "problem/answer/answer.h"
#include "problem/generate/generate.h"
#include "problem/generate/overrides.h"

static bool check_layout(const struct grundy_game *game, const struct settings *settings,
                         grundy_error *error)
{
    const char *option = settings->nshards                                 ? "--shard"
                         : settings->layout != LAYOUT_AUTO                 ? "--layout"
                         : *settings->columns                              ? "--columns"
                         : settings->until.count || settings->until.is_eof ? "--until"
                                                                           : NULL;
    return game->game || !option ||
           fail(error, GRUNDY_BAD_ARGUMENT, "%s has a layout of its own; leave out %s",
                game->entry->kind.usage, option);
}

static bool flush_answers(void *sink, grundy_error *error)
{
    return sink_flush_lines(sink, error);
}

bool evaluate_source(struct evaluation *evaluation, const struct grundy_game *game,
                     struct source source, grundy_error *error)
{
    const struct settings *settings = evaluation->settings;
    const struct problem *problem = game->problem;
    if (!check_layout(game, settings, error))
        return false;
    struct syntax syntax = problem ? problem_syntax() : query_file_syntax(settings);
    struct cursor cursor;
    bool evaluated = cursor_open(&cursor, source, settings, syntax, error);
    cursor.before_waiting.call = flush_answers;
    cursor.before_waiting.context = &evaluation->sink;
    evaluated =
        evaluated && (problem ? problem_evaluate(problem, evaluation, &cursor, error)
                              : query_file_evaluate(evaluation, game->game, &cursor, error));
    grundy_record *record = evaluation->record;
    record->nbytes += cursor.lexer.offset;
    record->nqueries += evaluation->sink.pending.nqueries;
    record->nwins += evaluation->sink.pending.nwins;
    record->threads = (unsigned)larger(record->threads, 1);
    record->mapped = cursor.reader.kind == READER_MMAP;
    return sink_close(&evaluation->sink, cursor_close(&cursor, evaluated, error), error);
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

bool evaluate_inputs(const struct grundy_game *game, const grundy_input *inputs, size_t count,
                     struct evaluation *whole, grundy_error *error)
{
    const struct settings *settings = whole->settings;
    bool evaluated = count <= 1 || !settings->nshards ||
                     fail(error, GRUNDY_BAD_ARGUMENT, "--shard takes one FILE; run it for each");
    for (size_t i = 0; evaluated && i < count; i++) {
        struct evaluation one = {
            settings, {whole->sink.write, .context = whole->sink.context}, whole->record};
        struct source source;
        evaluated = input_open(&source, inputs[i], settings, error) &&
                    evaluate_source(&one, game, source, error);
        source_close(&source);
        answers_add_tallies(&whole->sink.pending, &one.sink.pending);
    }
    return evaluated;
}

bool gives_draws(const struct grundy_game *game)
{
    return game->settings.draws || (game->problem && game->problem->has_draws);
}

bool check_source(const struct grundy_game *game, const struct settings *asked, struct source input,
                  struct source answers, struct checker *checker, grundy_record *record,
                  grundy_error *error)
{
    struct settings settings = *asked;
    struct evaluation evaluation = {.settings = &settings, .record = record};
    bool is_set = !game->problem || tell_similar_texts_apart(game->problem, &settings, error);
    bool compared = checker_open(checker, answers, &settings, &evaluation.sink, error) && is_set &&
                    checker_can_tell_words(&settings, error) &&
                    evaluate_source(&evaluation, game, input, error);
    if (compared && settings.print == PRINT_COUNT)
        checker_compare_totals(checker, &evaluation.sink.pending, gives_draws(game));
    return checker_close(checker, compared, error);
}

static bool follows_limits(const struct settings *settings)
{
    const struct gen_request *request = &settings->gen;
    return request->fill.given || *request->field_fills || request->scale.given ||
           *request->field_scales || *settings->subtask;
}

static bool generate_for_problem(const struct grundy_game *game, struct settings settings,
                                 struct sink *sink, grundy_error *error)
{
    const char *judge = game->entry->judge;
    if (!judge && overrides_are_given(&settings.gen))
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "a problem's own limits shape its files; use only --fill, --scale, --subtask, "
                    "--losing, --close, --shape and --seed");
    if (judge && !follows_limits(&settings))
        judge_complete_request(judge, &settings.gen);
    if (settings.gen.size_nbytes.given && !settings.gen.cases.given)
        settings.gen.cases = (struct choice){true, {1, 1}};
    return problem_generate(game->problem, &settings, sink, error);
}

bool generate_file(const struct grundy_game *game, const struct settings *settings,
                   struct sink *sink, grundy_error *error)
{
    bool made = gen_check_request(&settings->gen, error) && check_layout(game, settings, error);
    if (made && (game->problem || follows_limits(settings) || request_is_planned(&settings->gen)))
        made = catalog_has_problem(game,
                                   follows_limits(settings) ? "--fill, --scale or --subtask"
                                                            : "--close or --shape",
                                   error) &&
               generate_for_problem(game, *settings, sink, error);
    else if (made)
        made = gen_query_file(game->game, settings->gen, settings->layout, sink, error);
    if (!made)
        sink->pending.text.nbytes = 0;
    return made;
}
