#include "problem/evaluate.h"

#include "problem/bounds.h"
#include "problem/evaluator.h"
#include "text/head/titles.h"

/* An inner loop is most often too short to be worth the threads. */
enum { INNER_ROUNDS_ALONE = 1024 };

static bool needs_places(const struct evaluator *evaluator)
{
    return evaluator->evaluation->sink.comparer;
}

static bool read_fields(struct run *run, const struct statement *read)
{
    struct evaluator *evaluator = (struct evaluator *)run;
    for (const struct field *field = read->fields; field; field = field->next) {
        const struct field_hints *hints = &run->problem->hints.fields[field->index];
        uint64_t count = 1;
        if (field->count && !count_items(run, field, &count))
            return false;
        if (hints->is_deferred)
            evaluator->ndeferred = count;
        else if (!intake_field(&evaluator->intake, field, count) ||
                 (hints->is_vertex && !intake_check_vertices(&evaluator->intake, field)))
            return false;
        if (hints->is_placed && needs_places(evaluator))
            evaluator->count_place = stream_place(evaluator->intake.numbers);
    }
    return true;
}

/* The numbers that both ends of the loop's edges may be. */
static bool range_of_ends(struct run *run, const struct statement *loop, struct range *range)
{
    static const struct subtask none;
    for (const struct statement *at = loop->body; at; at = at->next)
        for (const struct field *field = at->kind == DO_READ ? at->fields : NULL; field;
             field = field->next) {
            struct bounds bounds;
            if (!run->problem->hints.fields[field->index].is_vertex)
                continue;
            if (!bounds_of(run, &none, field, &bounds))
                return false;
            range->low = larger(range->low, bounds.low.small < 0 ? 0 : (uint64_t)bounds.low.small);
            range->high = smaller(range->high, (uint64_t)bounds.high.small);
        }
    return true;
}

static bool read_edges(struct evaluator *evaluator, const struct statement *loop, uint64_t *nleft)
{
    struct intake *intake = &evaluator->intake;
    struct range ends = {0, INT64_MAX};
    if (!range_of_ends(&evaluator->run, loop, &ends))
        return false;
    for (bool is_added = true; is_added;) {
        size_t nedges = smaller(intake_ready(intake) / 2, *nleft);
        if (!board_add_edges(&evaluator->board, intake->numbers->next, nedges, ends, &is_added))
            return false;
        if (is_added) {
            stream_take_run(intake->numbers, 2 * nedges);
            *nleft -= nedges;
        }
    }
    return true;
}

static bool repeat(struct run *run, const struct statement *loop)
{
    struct evaluator *evaluator = (struct evaluator *)run;
    const struct statement_hints *hints = hints_of(run, loop);
    if (!statement_has(loop, 1U << DO_READ))
        return run_own_code(run, loop);
    uint64_t count = NO_LIMIT;
    struct cases cases = {0};
    bool ran = (loop->kind == DO_UNTIL || count_rounds(run, loop, &count)) &&
               (!hints->is_layout || try_layout(evaluator, loop, count));
    bool ends = evaluator->is_finished;
    for (uint64_t nleft = count; ran && !ends;) {
        ran = evaluator_round(evaluator, loop, &nleft, &ends);
        if (ran && !ends && hints->lists_edges && loop->kind == DO_REPEAT)
            ran = read_edges(evaluator, loop, &nleft);
        else if (ran && !ends && (!hints->is_inner || count - nleft > INNER_ROUNDS_ALONE))
            ran = answer_ready_rounds(evaluator, &cases, loop, &nleft);
    }
    cases_free(&cases);
    return ran;
}

static bool start_game(struct run *run, const struct statement *game)
{
    struct evaluator *evaluator = (struct evaluator *)run;
    if (game->game.kind == GAME_GRAPH)
        evaluator->graph_line = stream_place(evaluator->intake.numbers).line;
    return board_start(&evaluator->board, game);
}

static bool add_edge(struct run *run, const struct statement *edge)
{
    return board_add_edge(&((struct evaluator *)run)->board, edge);
}

static bool add_move(struct run *run, const struct statement *move)
{
    return board_add_move(&((struct evaluator *)run)->board, move);
}

static bool put_deferred(struct evaluator *evaluator, const struct statement *put)
{
    const struct statement_hints *hints = hints_of(&evaluator->run, put);
    struct board *board = &evaluator->board;
    struct intake *intake = &evaluator->intake;
    uint64_t count = evaluator->ndeferred;
    if (hints->is_direct && !board_prepare(board, put))
        return false;
    if (!hints->is_direct || !game_has_sums(board->game) || intake->nahead)
        return intake_field(intake, hints->deferred, count) &&
               board_put(board, put, hints->is_direct);
    if (hints->is_last && !try_last_query(evaluator, put->next, count))
        return false;
    if (count == 0 || evaluator->is_finished)
        return true;
    run_note_reading(intake->run);
    return (!board->waiting.store.nbytes || board_stop_waiting(board)) &&
           intake_query(intake, &board->query, &board->batch, count);
}

static bool put_numbers(struct run *run, const struct statement *put)
{
    struct evaluator *evaluator = (struct evaluator *)run;
    const struct statement_hints *hints = hints_of(run, put);
    bool is_counted = hints->deferred && hints->deferred->count->operation == OP_VARIABLE;
    bool added = hints->deferred ? put_deferred(evaluator, put)
                                 : board_put(&evaluator->board, put, hints->is_direct);
    if (added && needs_places(evaluator) && !evaluator->query_line && !evaluator->is_finished)
        evaluator->query_line = larger(
            (is_counted ? evaluator->count_place : stream_place(evaluator->intake.numbers)).line,
            1);
    return added;
}

static bool answer(struct run *run, const struct statement *statement)
{
    struct evaluator *evaluator = (struct evaluator *)run;
    uint64_t line = evaluator->query_line;
    evaluator->query_line = 0;
    meter_charge(&run->meter, 40);
    return evaluator->is_finished || speak_answer(&evaluator->speaker, statement, line);
}

static bool print(struct run *run, const struct statement *statement)
{
    return speak_print(&((struct evaluator *)run)->speaker, statement);
}

static bool check_end(struct evaluator *evaluator)
{
    const struct statement *last = evaluator->run.problem->program->statements;
    bool is_at_end = evaluator->is_finished;
    while (last->next)
        last = last->next;
    if (!is_at_end && !intake_is_at_end(&evaluator->intake, &is_at_end))
        return false;
    if (is_at_end)
        return true;
    if (intake_ready(&evaluator->intake))
        stream_take_run(evaluator->intake.numbers, 1);
    return fail_at(evaluator->run.scope.error, stream_place(evaluator->intake.numbers),
                   "text after the %s; remove it, or correct the counts",
                   last->kind == DO_UNTIL && last->until.numbers[0] == 0 ? "closing 0"
                                                                         : "last case");
}

struct task {
    const struct problem *problem;
    struct evaluation *evaluation;
};

static bool evaluate_stream(struct stream *numbers, void *context, grundy_error *error)
{
    static const struct walker walker = {.steps = {[DO_READ] = read_fields,
                                                   [DO_REPEAT] = repeat,
                                                   [DO_UNTIL] = repeat,
                                                   [DO_GAME] = start_game,
                                                   [DO_EDGE] = add_edge,
                                                   [DO_MOVE] = add_move,
                                                   [DO_PUT] = put_numbers,
                                                   [DO_ANSWER] = answer,
                                                   [DO_PRINT] = print}};
    const struct task *task = context;
    struct evaluation *evaluation = task->evaluation;
    struct evaluator evaluator = {0};
    struct voice voice;
    bool evaluated = voice_open(&voice, task->problem, evaluation->settings, error) &&
                     run_open(&evaluator.run, task->problem, &walker, evaluation->settings, error);
    if (evaluated) {
        evaluator_connect(&evaluator, numbers, evaluation, &voice, error);
        evaluated = (run_block(&evaluator.run, task->problem->program->statements) &&
                     check_end(&evaluator)) ||
                    evaluator_place_error(&evaluator);
    }
    if (!evaluated)
        sink_drop_open_line(&evaluation->sink);
    evaluator_free(&evaluator);
    evaluation->record->table_seconds += evaluator.board.table_seconds;
    voice_close(&voice);
    return evaluated;
}

struct syntax problem_syntax(void)
{
    return (struct syntax){.any_whitespace = true, .as_scanf = true, .signs = true};
}

static bool skip_titles(struct cursor *cursor, const struct settings *settings, grundy_error *error)
{
    struct head head;
    bool skipped =
        head_read(&head, cursor, &(struct head_wishes){.header = settings->header}, error) &&
        titles_check(&head, cursor, error);
    head_free(&head);
    return skipped;
}

bool problem_evaluate(const struct problem *problem, struct evaluation *evaluation,
                      struct cursor *cursor, grundy_error *error)
{
    return skip_titles(cursor, evaluation->settings, error) &&
           stream_run(cursor, evaluation->settings, evaluation->record, evaluate_stream,
                      &(struct task){problem, evaluation}, error);
}
