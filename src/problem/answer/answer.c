#include "problem/answer/answer.h"

#include "problem/answer/evaluator.h"
#include "problem/bounds.h"
#include "problem/rows.h"
#include "text/head/titles.h"
#include "text/lex/words.h"

/* An inner loop is most often too short to be worth the threads. */
enum { INNER_ROUNDS_ALONE = 1024 };

static bool needs_places(const struct evaluator *evaluator)
{
    return evaluator->evaluation->sink.comparer;
}

static bool read_fields(struct run *run, const struct statement *read)
{
    struct evaluator *evaluator = (struct evaluator *)run;
    const struct shortcuts *all = &run->problem->shortcuts;
    for (const struct field *field = read->fields; field; field = field->next) {
        const struct field_shortcuts *shortcuts = &all->fields[field->index];
        uint64_t count = 1;
        if (field->count && !count_items(run, field, &count))
            return false;
        if (shortcuts->is_deferred)
            evaluator->ndeferred = count;
        else if (!input_field(&evaluator->input, field, count) ||
                 (shortcuts->is_vertex && !input_check_vertices(&evaluator->input, field)))
            return false;
        if (all->is_placed[field->slot] && needs_places(evaluator))
            evaluator->count_place = stream_place(evaluator->input.numbers);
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
            if (!run->problem->shortcuts.fields[field->index].is_vertex)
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
    struct field_input *input = &evaluator->input;
    struct range ends = {0, INT64_MAX};
    if (!range_of_ends(&evaluator->run, loop, &ends))
        return false;
    for (bool is_added = true; is_added;) {
        size_t nedges = smaller(input_ready(input) / 2, *nleft);
        if (!state_add_edges(&evaluator->state, input->numbers->next, nedges, ends, &is_added))
            return false;
        if (is_added) {
            stream_take_run(input->numbers, 2 * nedges);
            *nleft -= nedges;
        }
    }
    return true;
}

static bool repeat(struct run *run, const struct statement *loop)
{
    struct evaluator *evaluator = (struct evaluator *)run;
    const struct statement_shortcuts *shortcuts = shortcuts_of(run, loop);
    if (!statement_has(loop, 1U << DO_READ))
        return run_own_code(run, loop);
    const struct stream *numbers = evaluator->input.numbers;
    uint64_t count = NO_LIMIT;
    struct cases cases = {0};
    bool ran = (loop->kind == DO_UNTIL || count_rounds(run, loop, &count)) &&
               (!shortcuts->is_layout || try_layout(evaluator, loop, count));
    bool ends = evaluator->is_finished;
    for (uint64_t nleft = count; ran && !ends;) {
        const uint64_t start = numbers->lexer->offset;
        const uint64_t nreads = run->nreads;
        ran = evaluator_round(evaluator, loop, &nleft, &ends);
        if (run->nreads == nreads)
            continue;
        if (numbers->has_words &&
            (!evaluator->shares_words || numbers->lexer->offset - start > LONGEST_SHARED_NBYTES))
            continue;
        if (ran && !ends && !numbers->has_words && shortcuts->lists_edges &&
            loop->kind == DO_REPEAT)
            ran = read_edges(evaluator, loop, &nleft);
        else if (ran && !ends && (!shortcuts->is_inner || count - nleft > INNER_ROUNDS_ALONE))
            ran = answer_ready_rounds(evaluator, &cases, loop, &nleft);
    }
    cases_free(&cases);
    return ran;
}

static bool start_game(struct run *run, const struct statement *game)
{
    struct evaluator *evaluator = (struct evaluator *)run;
    if (game->game.kind == GAME_GRAPH)
        evaluator->graph_line = stream_place(evaluator->input.numbers).line;
    return state_start(&evaluator->state, game);
}

static bool add_edge(struct run *run, const struct statement *edge)
{
    return state_add_edge(&((struct evaluator *)run)->state, edge);
}

static bool add_move(struct run *run, const struct statement *move)
{
    return state_add_move(&((struct evaluator *)run)->state, move);
}

static bool put_deferred(struct evaluator *evaluator, const struct statement *put)
{
    const struct statement_shortcuts *shortcuts = shortcuts_of(&evaluator->run, put);
    struct game_state *state = &evaluator->state;
    struct field_input *input = &evaluator->input;
    uint64_t count = evaluator->ndeferred;
    if (shortcuts->is_direct && !state_prepare(state, put))
        return false;
    if (!shortcuts->is_direct || !game_has_sums(state->game) || state_has_arrays(state) ||
        input->nahead)
        return input_field(input, shortcuts->deferred, count) &&
               state_put(state, put, shortcuts->is_direct);
    if (shortcuts->is_last && !try_last_query(evaluator, put->next, count))
        return false;
    if (count == 0 || evaluator->is_finished)
        return true;
    run_note_reading(input->run);
    return (!state->waiting.store.nbytes || state_stop_waiting(state)) &&
           input_query(input, &state->query, &state->batch, count);
}

static bool put_numbers(struct run *run, const struct statement *put)
{
    struct evaluator *evaluator = (struct evaluator *)run;
    const struct statement_shortcuts *shortcuts = shortcuts_of(run, put);
    bool is_counted = shortcuts->deferred && shortcuts->deferred->count->operation == OP_VARIABLE;
    bool added = shortcuts->deferred ? put_deferred(evaluator, put)
                                     : state_put(&evaluator->state, put, shortcuts->is_direct);
    if (added && needs_places(evaluator) && !evaluator->query_line && !evaluator->is_finished)
        evaluator->query_line = larger(
            (is_counted ? evaluator->count_place : stream_place(evaluator->input.numbers)).line, 1);
    return added;
}

static bool answer(struct run *run, const struct statement *statement)
{
    struct evaluator *evaluator = (struct evaluator *)run;
    uint64_t line = evaluator->query_line;
    evaluator->query_line = 0;
    meter_charge(&run->meter, 40);
    return evaluator->is_finished || write_answer(&evaluator->writer, statement, line);
}

static bool print(struct run *run, const struct statement *statement)
{
    return write_print(&((struct evaluator *)run)->writer, statement);
}

static bool fail_text_after(const struct statement *last, struct place place, grundy_error *error)
{
    return fail_at(error, place, "text after the %s; remove it, or correct the counts",
                   last->kind == DO_UNTIL && last->until.numbers[0] == 0 ? "closing 0"
                                                                         : "last case");
}

static bool check_end(struct evaluator *evaluator)
{
    const struct statement *last = evaluator->run.problem->program->statements;
    bool is_at_end = evaluator->is_finished;
    while (last->next)
        last = last->next;
    grundy_error *error = evaluator->run.scope.error;
    if (!is_at_end && !input_is_at_end(&evaluator->input, &is_at_end))
        return evaluator->input.numbers->has_words && error->status == GRUNDY_BAD_INPUT &&
               fail_text_after(last, (struct place){error->line, error->column}, error);
    if (is_at_end)
        return true;
    if (input_ready(&evaluator->input))
        stream_take_run(evaluator->input.numbers, 1);
    return fail_text_after(last, stream_place(evaluator->input.numbers), error);
}

struct task {
    const struct problem *problem;
    struct evaluation *evaluation;
};

static bool evaluate_stream(struct stream *numbers, void *context, grundy_error *error)
{
    static const struct walker walker = {.steps = {[DO_READ] = read_fields,
                                                   [DO_COLUMNS] = rows_start,
                                                   [DO_ROW] = rows_add,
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
    numbers->has_words = task->problem->program->has_words;
    struct shelf shelf;
    shelf_open(&shelf, evaluation->settings);
    struct evaluator evaluator = {
        .state.shelf = &shelf, .shares_words = machine_threads(evaluation->settings->threads) > 1};
    struct answer_forms forms;
    bool evaluated = forms_open(&forms, task->problem, evaluation->settings, error) &&
                     run_open(&evaluator.run, task->problem, &walker, evaluation->settings, error);
    if (evaluated) {
        evaluator_connect(&evaluator, numbers, evaluation, &forms, error);
        evaluated = (run_block(&evaluator.run, task->problem->program->statements) &&
                     check_end(&evaluator)) ||
                    evaluator_place_error(&evaluator);
    }
    if (!evaluated)
        sink_drop_open_line(&evaluation->sink);
    evaluator_free(&evaluator);
    shelf_close(&shelf);
    evaluation->record->table_seconds += evaluator.state.table_seconds;
    forms_close(&forms);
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
    cursor->lexer.syntax.hash_words = problem->shortcuts.has_hash_words;
    /* Only above a number can a title be told from a word. */
    return (count_leading_numbers(problem->program->statements) > 0
                ? skip_titles(cursor, evaluation->settings, error)
                : cursor_begin_words(cursor, evaluation->settings->header, error)) &&
           stream_run(cursor, evaluation->settings, evaluation->record, evaluate_stream,
                      &(struct task){problem, evaluation}, error);
}
