/* In a sum by XOR, a solution with 32-bit numbers is wrong only where the lower bits make a loss.
 */
#include "problem/plan/high_bits.h"

#include "problem/answer/answer.h"

/* False if no number has changed, or for lack of memory. */
static bool cut_numbers(const struct buffer *input, struct buffer *cut)
{
    char *out = buffer_reserve(cut, input->nbytes + DECIMAL_MAX_DIGITS);
    bool has_changed = false;
    uint32_t number = 0;
    for (size_t i = 0, ndigits = 0; out && i < input->nbytes; i++) {
        const unsigned digit = (unsigned char)input->bytes[i] - (unsigned)'0';
        if (digit < 10) {
            has_changed |= (uint64_t)number * 10 + digit > UINT32_MAX;
            number = number * 10 + digit;
            ndigits++;
            continue;
        }
        out = ndigits > 0 ? decimal_put(out, number) : out;
        *out++ = input->bytes[i];
        cut->nbytes = (size_t)(out - cut->bytes);
        ndigits = number = 0;
    }
    return has_changed;
}

static bool is_won(const struct problem *problem, struct settings settings,
                   const struct buffer *input)
{
    settings.print = PRINT_COUNT;
    struct evaluation evaluation = {&settings, {.is_draft = true}, &(grundy_record){0}};
    const struct source source = {"", NULL, input->bytes, input->nbytes};
    struct cursor cursor;
    grundy_error unheard; /* an input that has become invalid fails such a solution too */
    const bool is_answered = cursor_open(&cursor, source, &settings, problem_syntax(), &unheard) &&
                             problem_evaluate(problem, &evaluation, &cursor, &unheard);
    buffer_free(&evaluation.sink.pending.text);
    return cursor_close(&cursor, is_answered, &unheard) && evaluation.sink.pending.nwins > 0;
}

bool wastes_high_bits(const struct problem *problem, const struct settings *settings,
                      const struct buffer *input)
{
    struct buffer cut = {0};
    const bool wastes = !problem->program->has_words && cut_numbers(input, &cut) &&
                        is_won(problem, *settings, &cut);
    buffer_free(&cut);
    return wastes;
}
