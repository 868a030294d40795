/* The public functions. They check what a caller gives, and hold the game while they use it. */
#include "grundy.h"

#include <stdlib.h>

#include "api/evaluate.h"
#include "api/position_text.h"

static grundy_status conclude(bool succeeded, const grundy_error *own, grundy_error *callers)
{
    if (!succeeded && callers)
        *callers = *own;
    return succeeded ? GRUNDY_OK : own->status;
}

static bool is_given(const void *pointer, const char *name, grundy_error *error)
{
    if (!pointer)
        fail(error, GRUNDY_BAD_ARGUMENT, "%s cannot be NULL", name);
    return pointer;
}

static bool set_options(struct settings *settings, const char *const *options, bool opening,
                        grundy_error *error)
{
    for (; options && *options; options += 2) {
        if (!options[1])
            return fail(error, GRUNDY_BAD_ARGUMENT, "the option '%.60s' has no value after it",
                        *options);
        if (!opening && settings_shapes_tables(*options))
            return fail(error, GRUNDY_BAD_ARGUMENT, "give %s when you open the game", *options);
        if (!settings_set(settings, options[0], options[1], error))
            return false;
    }
    return true;
}

const char *grundy_version(void)
{
    return GRUNDY_VERSION;
}

static bool open_game(grundy_game **game, const char *text, const struct settings *settings,
                      grundy_error *error)
{
    grundy_game *opened = malloc(sizeof *opened);
    if (!opened)
        return fail_memory(error);
    if (catalog_open(opened, text, settings, error))
        *game = opened;
    else
        free(opened);
    return *game;
}

grundy_status grundy_open(grundy_game **game, const char *text, const char *const *options,
                          const grundy_observer *observer, grundy_error *error)
{
    grundy_error own;
    struct settings settings = settings_default();
    settings.reader = READER_FREAD;
    if (observer)
        settings.observer = *observer;
    if (game)
        *game = NULL;
    bool opened = is_given(game, "game", &own) && is_given(text, "text", &own) &&
                  set_options(&settings, options, true, &own) &&
                  open_game(game, text, &settings, &own);
    return conclude(opened, &own, error);
}

void grundy_close(grundy_game *game)
{
    if (game)
        game_close(game->game);
    free(game);
}

static bool has_positions(const grundy_game *game, const void *result, grundy_error *error)
{
    return is_given(game, "game", error) && is_given(result, "the result", error) &&
           catalog_has_positions(game, error);
}

static bool solve(struct game *game, struct given_position given, grundy_answer *answer,
                  grundy_error *error)
{
    struct position position;
    struct buffer numbers = {0};
    game_hold(game);
    struct answers move = {0};
    bool solved =
        position_solve(game, given, &numbers, &position, error) &&
        answer_position(&move, &(struct style){.print = PRINT_MOVE}, game, &position, error);
    if (solved) {
        bool has_value = position_has_value(game, &position);
        *answer = (grundy_answer){position.verdict.wins, has_value,
                                  has_value ? position.verdict.value : 0, ""};
        if (move.text.nbytes <= sizeof answer->move)
            memcpy(answer->move, move.text.bytes, move.text.nbytes - 1);
    }
    game_release(game);
    buffer_free(&numbers);
    buffer_free(&move.text);
    return solved;
}

grundy_status grundy_solve(grundy_game *game, const uint64_t *numbers, size_t count,
                           grundy_answer *answer, grundy_error *error)
{
    grundy_error own;
    bool solved = has_positions(game, answer, &own) &&
                  (!count || is_given(numbers, "numbers", &own)) &&
                  solve(game->game, (struct given_position){count, numbers, NULL}, answer, &own);
    return conclude(solved, &own, error);
}

grundy_status grundy_solve_decimal(grundy_game *game, const char *const *numbers, size_t count,
                                   grundy_answer *answer, grundy_error *error)
{
    grundy_error own;
    bool solved =
        has_positions(game, answer, &own) && (!count || is_given(numbers, "numbers", &own));
    for (size_t i = 0; solved && i < count; i++)
        solved = is_given(numbers[i], "a number", &own);
    solved =
        solved && solve(game->game, (struct given_position){count, NULL, numbers}, answer, &own);
    return conclude(solved, &own, error);
}

static bool evaluate(const grundy_game *game, struct source source, const char *const *options,
                     struct sink sink, grundy_record *record, grundy_error *error)
{
    if (!is_given(game, "game", error))
        return false;
    struct settings settings = game->settings;
    grundy_record unwanted = {0};
    return set_options(&settings, options, false, error) &&
           evaluate_source(&(struct evaluation){&settings, sink, record ? record : &unwanted}, game,
                           source, error);
}

grundy_status grundy_eval_buffer(grundy_game *game, const char *bytes, size_t nbytes,
                                 const char *const *options, grundy_write_fn *write, void *context,
                                 grundy_record *record, grundy_error *error)
{
    grundy_error own;
    struct source source = {.name = "<buffer>", .bytes = bytes, .nbytes = nbytes};
    bool evaluated = (!nbytes || is_given(bytes, "bytes", &own)) &&
                     evaluate(game, source, options,
                              (struct sink){.write = write, .context = context}, record, &own);
    return conclude(evaluated, &own, error);
}

grundy_status grundy_eval_file(grundy_game *game, const char *path, const char *const *options,
                               grundy_write_fn *write, void *context, grundy_record *record,
                               grundy_error *error)
{
    grundy_error own;
    struct source source;
    bool evaluated = source_open(&source, path, &own) &&
                     evaluate(game, source, options,
                              (struct sink){.write = write, .context = context}, record, &own);
    source_close(&source);
    return conclude(evaluated, &own, error);
}

static bool find_period(struct game *game, enum need need, grundy_period *period,
                        grundy_error *error)
{
    struct period found;
    game_hold(game);
    bool searched = game_period(game, need, UINT64_MAX, &found, error);
    game_release(game);
    if (!searched)
        return false;
    *period = (grundy_period){.proved = found.proved,
                              .ncounters = game->width,
                              .searched_to = found.proved ? 0 : found.searched_to};
    memcpy(period->preperiod, found.preperiod, sizeof found.preperiod);
    memcpy(period->period, found.period, sizeof found.period);
    return true;
}

grundy_status grundy_find_period(grundy_game *game, grundy_sequence sequence, grundy_period *period,
                                 grundy_error *error)
{
    grundy_error own;
    bool searched = has_positions(game, period, &own) &&
                    (sequence <= GRUNDY_OUTCOMES ||
                     fail(&own, GRUNDY_BAD_ARGUMENT, "there is no such sequence")) &&
                    find_period(game->game, sequence == GRUNDY_VALUES ? NEED_VALUE : NEED_OUTCOME,
                                period, &own);
    return conclude(searched, &own, error);
}
