#include "package/answers.h"

#include <errno.h>

#include "base/strings/quote.h"
#include "jobs/evaluate.h"
#include "jobs/jobs.h"

enum { MAX_ANSWER_MEBIBYTES = 256 };

bool stress_solution(struct package *package)
{
    struct sink input = BLANK_PAGE;
    struct quotation quotation;
    grundy_finding finding = GRUNDY_RIGHT;
    struct settings settings = package->settings;
    settings.observer = *package->watcher;
    const bool passes = stress_solver(&package->game, &settings, package->asked->solver, &input,
                                      &finding, package->error) &&
                        (finding == GRUNDY_RIGHT ||
                         fail(package->error, GRUNDY_BAD_INPUT,
                              "the solution fails `grundy stress`, on the input '%s'; mend it",
                              quote_text(&quotation, buffer_items(&input.pending.text),
                                         input.pending.text.nbytes)));
    buffer_free(&input.pending.text);
    return passes;
}

/* Roughly what a search depends on: the length of the longest number, word or line of numbers. */
static unsigned size_of(struct text input)
{
    size_t longest = 1;
    for (size_t i = 0, nletters = 0, nwords = 0; i < input.nbytes; i++) {
        nletters = input.bytes[i] > ' ' ? nletters + 1 : 0;
        nwords = input.bytes[i] == '\n' ? 0 : nwords + (nletters == 1);
        longest = larger(longest, larger(nletters, nwords));
    }
    return (unsigned)smaller(longest, UINT8_MAX);
}

static struct source source_of(const char *name, struct text text)
{
    return (struct source){name, NULL, text.bytes, text.nbytes};
}

/* A refusal takes seconds. So a test that is no smaller than a refused one gets a quick look. */
static bool evaluate(struct answerer *answerer, struct text input)
{
    struct package *package = answerer->package;
    struct settings settings = package->settings;
    if (answerer->least_refused_size && size_of(input) >= answerer->least_refused_size)
        settings.work_shift = QUICK_LOOK_SHIFT;
    struct evaluation evaluation = {
        &settings, {write_to_buffer, .context = &answerer->text}, &answerer->record};
    if (evaluate_source(&evaluation, &package->game, source_of("its input", input), package->error))
        return true;
    if (!settings.work_shift)
        answerer->least_refused_size = size_of(input);
    return false;
}

/* Changes the last digit of each line. Returns whether there was any. */
static bool spoil(struct buffer *answers)
{
    bool is_spoiled = false;
    bool is_line_spoiled = false;
    for (size_t i = answers->nbytes; i-- > 0;) {
        char *byte = &answers->bytes[i];
        is_line_spoiled &= *byte != '\n';
        if (is_digit(*byte) && !is_line_spoiled) {
            *byte = (char)(*byte == '9' ? '8' : *byte + 1);
            is_spoiled = is_line_spoiled = true;
        }
    }
    return is_spoiled;
}

/* An output that is nearly ours may take a longer search to judge than ours took to find. */
static bool rehearse_judging(struct package *package, struct text input, struct text answers)
{
    struct checker checker;
    struct buffer output = {0};
    const bool is_judged =
        (buffer_append(&output, answers.bytes, answers.nbytes) || fail_memory(package->error)) &&
        check_source(
            &package->game, &package->settings, source_of("its input", input),
            source_of("an output", spoil(&output) ? text_of(&output) : text_of_string("?")),
            &checker, &(grundy_record){0}, package->error);
    buffer_free(&output);
    return is_judged;
}

struct intake {
    struct buffer *text;
    int errnum;
};

/* The format has no CR. */
static int take_answers(void *context, const char *bytes, size_t nbytes)
{
    struct intake *intake = context;
    struct buffer *text = intake->text;
    if (text->nbytes + nbytes > (size_t)MAX_ANSWER_MEBIBYTES << 20)
        intake->errnum = EFBIG;
    else if (!buffer_reserve(text, nbytes))
        intake->errnum = ENOMEM;
    for (size_t i = 0; !intake->errnum && i < nbytes; i++)
        if (bytes[i] != '\r')
            text->bytes[text->nbytes++] = bytes[i];
    return intake->errnum;
}

static bool ask_solution(struct answerer *answerer, struct text input)
{
    const grundy_solver solver = answerer->package->asked->solver;
    grundy_error *error = answerer->package->error;
    struct buffer *text = &answerer->text;
    struct intake intake = {text, 0};
    grundy_error failure = {0};
    text->nbytes = 0;
    const grundy_status status = solver.solve(solver.context, input.bytes, input.nbytes,
                                              (grundy_output){take_answers, &intake}, &failure);
    if (intake.errnum == EFBIG)
        return fail(error, GRUNDY_BAD_INPUT, "the solution fails: it wrote more than %d MiB",
                    MAX_ANSWER_MEBIBYTES);
    if (intake.errnum)
        return fail_memory(error);
    if (status != GRUNDY_OK)
        return fail(error, status, "the solution fails: %s", failure.message);
    if (text->nbytes == 0)
        return fail(error, GRUNDY_BAD_INPUT, "the solution fails: it wrote nothing");
    return text->bytes[text->nbytes - 1] == '\n' || buffer_append(text, "\n", 1) ||
           fail_memory(error);
}

static bool advise(grundy_error *error, const char *advice)
{
    const grundy_error cause = *error;
    return cause.status == GRUNDY_OUT_OF_REACH &&
           fail(error, cause.status, "%s. The cause: %s", advice, cause.message);
}

bool answer_test(struct answerer *answerer, struct text input)
{
    struct package *package = answerer->package;
    const grundy_solver solver = package->asked->solver;
    answerer->text.nbytes = 0;
    answerer->record = (grundy_record){0};
    const bool is_answered = evaluate(answerer, input);
    answerer->is_by_solution = !is_answered;
    if (package->has_many_answers &&
        !(is_answered && rehearse_judging(package, input, text_of(&answerer->text))))
        return advise(package->error,
                      "any winning move is right, and no validator could judge those here; lower "
                      "the limits, or ask for no move");
    if (is_answered)
        return !solver.solve || solver_agrees(&package->game, &package->settings, solver, input,
                                              &answerer->text, package->error);
    if (!solver.solve)
        return advise(package->error, "its answers are out of grundy's reach; give your own "
                                      "solution, as in: -- ./solution");
    return package->error->status == GRUNDY_OUT_OF_REACH && ask_solution(answerer, input);
}
