#include "problem/evaluator.h"

void evaluator_connect(struct evaluator *evaluator, struct stream *numbers,
                       struct evaluation *evaluation, const struct voice *voice,
                       grundy_error *error)
{
    evaluator->run.scope.error = error;
    evaluator->evaluation = evaluation;
    evaluator->intake.run = evaluator->board.run = &evaluator->run;
    evaluator->intake.numbers = numbers;
    evaluator->board.settings = evaluation->settings;
    evaluator->speaker.voice = voice;
    evaluator->speaker.board = &evaluator->board;
    evaluator->speaker.sink = &evaluation->sink;
    voice_instruct(voice, &evaluator->board);
}

void evaluator_free(struct evaluator *evaluator)
{
    board_close(&evaluator->board);
    speaker_free(&evaluator->speaker);
    buffer_free(&evaluator->intake.digits);
    run_close(&evaluator->run);
}

bool evaluator_round(struct evaluator *evaluator, const struct statement *loop, uint64_t *nleft,
                     bool *ends)
{
    *ends = *nleft == 0;
    if (loop->kind == DO_UNTIL && !intake_ends_loop(&evaluator->intake, loop, ends))
        return false;
    if (*ends)
        return true;
    uint64_t nreads = evaluator->run.nreads;
    --*nleft;
    return run_block(&evaluator->run, loop->body) &&
           (loop->kind != DO_UNTIL || evaluator->run.nreads > nreads ||
            fail_idle_round(&evaluator->run, loop));
}

bool evaluator_place_error(const struct evaluator *evaluator)
{
    grundy_error *error = evaluator->run.scope.error;
    bool is_of_numbers = error->status == GRUNDY_BAD_INPUT ||
                         error->status == GRUNDY_OUT_OF_REACH ||
                         (error->status == GRUNDY_BAD_ARGUMENT && !evaluator->board.is_ready);
    return is_of_numbers && error->line == 0 && !evaluator->is_finished &&
           error_place(error, evaluator->board.has_bad_graph
                                  ? (struct place){evaluator->graph_line, 1}
                                  : stream_place(evaluator->intake.numbers));
}
