/*
 * A loop's rounds as cases for batch/cases.h. To skim a round is to run it without its game, and to
 * pass over the numbers that no count, condition or later round depends on.
 */
#include "problem/answer/evaluator.h"
#include "problem/rows.h"

static bool is_needed(const struct run *run, unsigned slot)
{
    const struct variable *variable = &run->problem->program->variables[slot];
    return variable->steers || variable->escapes ||
           (variable->column && is_needed(run, variable->column));
}

static bool skim_read(struct run *run, const struct statement *read)
{
    struct field_input *input = &((struct evaluator *)run)->input;
    for (const struct field *field = read->fields; field; field = field->next) {
        uint64_t count = 1;
        if (field->count && !count_items(run, field, &count))
            return false;
        const bool is_kept = is_needed(run, field->slot);
        if (field->alphabet && !is_kept) {
            if (!input_word(input, field, count, false))
                return false;
        } else if (is_kept || input->nahead || input->numbers->has_words) {
            if (!input_field(input, field, count))
                return false;
        } else if (count > 0) {
            if (count <= (size_t)(input->numbers->end - input->numbers->next))
                stream_take_run(input->numbers, count);
            else if (!stream_skip(input->numbers, count))
                return false;
            run_note_reading(input->run);
        }
    }
    return true;
}

static bool skim_row(struct run *run, const struct statement *row)
{
    for (const struct field *field = row->rows.read->fields; field; field = field->next)
        if (is_needed(run, variable_of(run, field)->column) && !rows_add_cell(run, field))
            return false;
    return true;
}

static bool skim_block(struct run *run, const struct statement *block)
{
    return !shortcuts_of(run, block)->moves_on || run_own_code(run, block);
}

static bool skim_loop(struct run *run, const struct statement *loop)
{
    if (!statement_has(loop, 1U << DO_READ))
        return skim_block(run, loop);
    uint64_t nleft = NO_LIMIT;
    bool ran = loop->kind == DO_UNTIL || count_rounds(run, loop, &nleft);
    for (bool ends = false; ran && !ends;)
        ran = evaluator_round((struct evaluator *)run, loop, &nleft, &ends);
    return ran;
}

static const struct walker skimmer = {.steps = {[DO_READ] = skim_read,
                                                [DO_COLUMNS] = rows_start,
                                                [DO_ROW] = skim_row,
                                                [DO_REPEAT] = skim_loop,
                                                [DO_UNTIL] = skim_loop,
                                                [DO_FOR] = skim_block,
                                                [DO_IF] = skim_block}};

/* Rounds of a fixed size can be passed by arithmetic. */
static uint64_t skim_rows(struct evaluator *evaluator, uint64_t most)
{
    struct stream *numbers = evaluator->input.numbers;
    size_t width = shortcuts_of(&evaluator->run, evaluator->loop)->row_width;
    uint64_t nrows = width ? smaller(most, evaluator->nleft) : 0;
    if (nrows > 0 && numbers->has_words) {
        nrows = cursor_pass_rows(numbers->cursor, width, nrows, &numbers->place);
    } else if (nrows > 0) {
        nrows = smaller(nrows, stream_ready(numbers) / width);
        stream_take_run(numbers, nrows * width);
    }
    evaluator->nleft -= nrows;
    return nrows;
}

static uint64_t skim(void *reader, struct stream *numbers, uint64_t most)
{
    struct evaluator *evaluator = reader;
    bool ends = false;
    evaluator->input.numbers = numbers;
    const uint64_t start = numbers->lexer->offset;
    uint64_t nrows = skim_rows(evaluator, most);
    if (nrows > 0)
        return nrows;
    bool skimmed =
        evaluator_round(evaluator, evaluator->loop, &evaluator->nleft, &ends) && !ends &&
        !evaluator->input.nahead &&
        (!numbers->has_words || (cursor_can_mark(numbers->cursor) &&
                                 numbers->lexer->offset - start <= LONGEST_SHARED_NBYTES));
    evaluator->input.nahead = 0;
    return skimmed;
}

static bool copy(void *target, const void *source)
{
    struct evaluator *to = target;
    const struct evaluator *from = source;
    const struct statement *loop = from->loop;
    grundy_error unheard;
    if (!to->run.problem) {
        to->is_copy = true;
        if (!run_open(&to->run, from->run.problem, NULL, from->original.settings, &unheard))
            return false;
        to->run.scope.error = NULL;
    }
    to->loop = loop;
    to->nleft = from->nleft;
    to->lender = from->lender;
    to->original = from->original;
    return to->run.scope.values &&
           copy_values(to->run.scope.values, from->run.scope.values, from->run.problem->program,
                       loop->place.line, loop->last_line, to->is_copy);
}

static bool answer(void *reader, struct stream *numbers, struct evaluation *evaluation,
                   uint64_t ncases, grundy_error *error)
{
    struct evaluator *evaluator = reader;
    bool answered = true;
    evaluator->run.scope.walker = evaluator->original.walker;
    meter_restart(&evaluator->run.meter);
    evaluator->input.nahead = evaluator->query_line = 0;
    evaluator_connect(evaluator, numbers, evaluation, evaluator->original.forms, error);
    evaluator->state.is_draft = evaluation->sink.is_draft;
    evaluator->state.is_spoilt = false;
    evaluator->state.shelf = evaluator->original.shelf;
    evaluator->shelf_version = shelf_version(evaluator->original.shelf);
    if (evaluator->lender)
        state_borrow(&evaluator->state, evaluator->lender);
    for (bool ends = false; answered && !evaluator->state.is_spoilt && ncases > 0; ncases--)
        answered = evaluator_round(evaluator, evaluator->loop, &evaluator->nleft, &ends) ||
                   evaluator_place_error(evaluator);
    state_close(&evaluator->state);
    evaluation->record->table_seconds += evaluator->state.table_seconds;
    evaluator->state.table_seconds = 0;
    return answered;
}

static bool draft_holds(const void *reader)
{
    const struct evaluator *evaluator = reader;
    return !evaluator->state.is_spoilt &&
           evaluator->shelf_version == shelf_version(evaluator->original.shelf);
}

/* While each round adds a game to the shelf, drafts would only be thrown away. */
static bool is_shelf_settled(struct evaluator *evaluator)
{
    const uint64_t before = evaluator->shelf_version;
    state_shelve_game(&evaluator->state);
    evaluator->shelf_version = shelf_version(evaluator->state.shelf);
    return evaluator->shelf_version == before;
}

static void free_reader(void *reader)
{
    evaluator_free(reader);
}

bool answer_ready_rounds(struct evaluator *evaluator, struct cases *cases,
                         const struct statement *loop, uint64_t *nleft)
{
    static const struct case_format format = {sizeof *evaluator, copy,       skim, answer,
                                              draft_holds,       free_reader};
    struct game_state *state = &evaluator->state;
    struct stream *numbers = evaluator->input.numbers;
    grundy_error *error = evaluator->run.scope.error;
    grundy_error unheard; /* whatever stops the skimming is met again when that round is answered */
    bool lends = !statement_has(loop, BUILDS_GAME);
    if (evaluator->is_copy || !shortcuts_of(&evaluator->run, loop)->has_cases ||
        !statement_has(loop, 1U << DO_READ) || evaluator->input.nahead || !state_is_empty(state) ||
        !(lends ? state->is_ready : is_shelf_settled(evaluator)))
        return true;
    evaluator->loop = loop;
    evaluator->nleft = *nleft;
    evaluator->lender = lends ? state : NULL;
    evaluator->original = (struct original){evaluator->run.scope.walker, evaluator->writer.forms,
                                            state->settings, state->shelf};
    evaluator->run.scope.walker = &skimmer;
    evaluator->run.scope.error = &unheard;
    if (lends)
        game_release(state->game);
    bool answered =
        cases_answer_ready(cases, &format, evaluator, numbers, evaluator->evaluation, error);
    if (lends)
        game_hold(state->game);
    evaluator->run.scope.walker = evaluator->original.walker;
    evaluator->run.scope.error = error;
    meter_restart(&evaluator->run.meter);
    evaluator->input.numbers = numbers;
    *nleft = evaluator->nleft;
    return answered;
}
