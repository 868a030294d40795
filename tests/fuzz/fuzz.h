/* What the libFuzzer targets share. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdlib.h>

#include "jobs/evaluate.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t nbytes);

static inline void insist(bool condition)
{
    if (!condition)
        abort();
}

/* Small budgets keep each run short. */
static inline struct settings fuzz_settings(void)
{
    struct settings settings = settings_default();
    settings.max_heap = 300;
    settings.max_memory_nbytes = 20000;
    settings.threads = 1;
    return settings;
}

static inline int collect(void *context, const char *bytes, size_t nbytes)
{
    return !buffer_append(context, bytes, nbytes);
}

/* The answers, then the totals or the error. */
static inline struct buffer transcript(const struct grundy_game *game,
                                       const struct settings *settings, const uint8_t *bytes,
                                       size_t nbytes)
{
    struct buffer text = {0};
    grundy_record record = {0};
    grundy_error error;
    struct evaluation evaluation = {settings, {.write = collect, .context = &text}, &record};
    struct source source = {.name = "input", .bytes = (const char *)bytes, .nbytes = nbytes};
    if (evaluate_source(&evaluation, game, source, &error))
        spell_totals(error.message, &evaluation.sink.pending, true);
    insist(*error.message && buffer_printf(&text, "%s", error.message));
    return text;
}

/* Each kernel must say what the lexer says alone, which it is when chunks are too small for them.
 */
static inline void compare_kernels(const struct grundy_game *game, struct settings settings,
                                   size_t chunk_nbytes, const uint8_t *bytes, size_t nbytes)
{
    settings.chunk_nbytes = KERNEL_LOOKBEHIND - 1;
    struct buffer expected = transcript(game, &settings, bytes, nbytes);
    settings.chunk_nbytes = chunk_nbytes;
    for (settings.isa = ISA_SCALAR; settings.isa < ISA_COUNT;
         settings.isa = machine_next_isa(settings.isa)) {
        struct buffer got = transcript(game, &settings, bytes, nbytes);
        insist(!strcmp(got.bytes, expected.bytes));
        buffer_free(&got);
    }
    buffer_free(&expected);
}

/* Opens a game if it can. A win must have a move, and a loss none. */
static inline void try_game(const char *text)
{
    static const char *const options[] = {"max-heap", "300", "max-memory", "20000",
                                          "threads",  "1",   NULL};
    static const char *const numbers[] = {"7",  "1", "100000000000000000000003", "2", "0", "3",
                                          "40", "1"};
    grundy_game *game = NULL;
    grundy_error error;
    grundy_period period;
    grundy_answer answer;
    if (grundy_open(&game, text, options, NULL, &error) != GRUNDY_OK) {
        insist(*error.message);
        return;
    }
    for (size_t count = 1; count <= COUNT_OF(numbers); count++)
        if (grundy_solve_decimal(game, numbers, count, &answer, &error) == GRUNDY_OK)
            insist(answer.wins == (strcmp(answer.move, "-") != 0));
    if (grundy_find_period(game, GRUNDY_OUTCOMES, &period, &error) == GRUNDY_OK)
        insist(!period.proved || period.period[0] > 0);
    grundy_close(game);
}

#endif
