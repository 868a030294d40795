/* A problem file, a NUL, and an input. What gen makes of the problem must be valid. */
#include "fuzz.h"
#include "problem/generate/generate.h"
#include "problem/validate/validate.h"

static bool is_valid(const struct grundy_game *game, const char *bytes, size_t nbytes,
                     bool *is_decided)
{
    struct validation validation;
    struct sink sink = {0};
    grundy_error error;
    *is_decided = validation_open(&validation, game->problem, &game->settings, &error) &&
                  validate_source(&validation, (struct source){"input", NULL, bytes, nbytes}, &sink,
                                  &error) &&
                  validation_list_unreached(&validation, &sink, &error);
    buffer_free(&sink.pending.text);
    validation_close(&validation);
    return validation.nvalid;
}

static void try_problem(struct grundy_game *game, const uint8_t *input, size_t nbytes)
{
    struct drawn_input drawn = {0};
    grundy_error error;
    bool is_decided = false;
    compare_kernels(game, game->settings, 48, input, nbytes);
    is_valid(game, (const char *)input, nbytes, &is_decided);
    game->settings.gen.scale = (struct choice){true, {4, 4}};
    game->settings.gen.fill = (struct choice){true, {nbytes % 4, nbytes % 4}};
    game->settings.gen.losing_ppb = (struct choice){nbytes % 3 == 0, {BILLION / 2, BILLION / 2}};
    static const enum sampling ways[] = {SAMPLE_ANEW, SAMPLE_ONWARD, SAMPLE_REPLAY};
    for (size_t way = 0; way < COUNT_OF(ways) &&
                         problem_sample(game->problem, &game->settings, ways[way], &drawn, &error);
         way++) {
        insist(is_valid(game, drawn.text.bytes, drawn.text.nbytes, &is_decided) || !is_decided);
        for (size_t i = nbytes % 5; i < buffer_count(&drawn.tape); i += 5)
            buffer_numbers(&drawn.tape)[i] /= 2;
    }
    drawn_input_free(&drawn);
}

static bool names_a_file(const struct problem *problem)
{
    for (size_t i = 0; i < problem->program->nstatements; i++) {
        const struct statement *statement = problem->shortcuts.all[i];
        if (statement->kind == DO_GAME && statement->game.kind == GAME_NAMED &&
            grundy_game_file(statement->game.text.parts->bytes))
            return true;
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t nbytes)
{
    const uint8_t *end = memchr(bytes, 0, nbytes);
    size_t text_nbytes = end ? (size_t)(end - bytes) : nbytes;
    grundy_error error;
    struct grundy_game game = {.settings = fuzz_settings()};
    game.settings.work_shift = 16;
    game.problem = catalog_open_program(
        program_parse("problem", (const char *)bytes, text_nbytes, DIALECT_PROBLEM, &error),
        &error);
    insist(game.problem || error.line > 0);
    if (game.problem && !names_a_file(game.problem))
        try_problem(&game, bytes + text_nbytes + (end != NULL),
                    nbytes - text_nbytes - (end != NULL));
    catalog_close(&game);
    return 0;
}
