#include "problem/answer/evaluator.h"

/* No end of the input stops rounds that read nothing, such as rows of no cells. The meter must. */
enum { IDLE_ROUND_STEPS = 200 };

void evaluator_connect(struct evaluator *evaluator, struct stream *numbers,
                       struct evaluation *evaluation, const struct answer_forms *forms,
                       grundy_error *error)
{
    evaluator->run.scope.error = error;
    evaluator->evaluation = evaluation;
    evaluator->input.run = evaluator->state.run = &evaluator->run;
    evaluator->input.numbers = numbers;
    evaluator->state.settings = evaluation->settings;
    evaluator->writer.forms = forms;
    evaluator->writer.state = &evaluator->state;
    evaluator->writer.sink = &evaluation->sink;
    forms_instruct(forms, &evaluator->state);
}

void evaluator_free(struct evaluator *evaluator)
{
    state_close(&evaluator->state);
    text_writer_free(&evaluator->writer);
    buffer_free(&evaluator->input.digits);
    run_close(&evaluator->run);
}

bool evaluator_round(struct evaluator *evaluator, const struct statement *loop, uint64_t *nleft,
                     bool *ends)
{
    *ends = *nleft == 0;
    if (loop->kind == DO_UNTIL && !input_ends_loop(&evaluator->input, loop, ends))
        return false;
    if (*ends)
        return true;
    uint64_t nreads = evaluator->run.nreads;
    --*nleft;
    if (!run_block(&evaluator->run, loop->body))
        return false;
    if (evaluator->run.nreads > nreads)
        return true;
    meter_charge(&evaluator->run.meter, IDLE_ROUND_STEPS);
    return loop->kind != DO_UNTIL || fail_idle_round(&evaluator->run, loop);
}

bool evaluator_place_error(const struct evaluator *evaluator)
{
    grundy_error *error = evaluator->run.scope.error;
    bool is_of_numbers = error->status == GRUNDY_BAD_INPUT ||
                         error->status == GRUNDY_OUT_OF_REACH ||
                         (error->status == GRUNDY_BAD_ARGUMENT && !evaluator->state.is_ready);
    return is_of_numbers && error->line == 0 && !evaluator->is_finished &&
           error_place(error, evaluator->state.has_bad_graph
                                  ? (struct place){evaluator->graph_line, 1}
                                  : stream_place(evaluator->input.numbers));
}
