#include "games/search/searched.h"

static bool judge(const struct game *game, enum need need, const uint64_t *numbers, size_t count,
                  struct verdict *verdict)
{
    uint64_t value = 0;
    if (count % game->width)
        return false;
    if (game->has_first_wins && (need == NEED_OUTCOME || game->settings.misere) &&
        is_one_component(game, numbers, count)) {
        const bool known = searched_outcome(game, numbers, count, &value);
        *verdict = (struct verdict){.wins = value, .value = value};
        return known;
    }
    if (!game->settings.misere) {
        bool known = searched_add_values(game, numbers, count, &value);
        *verdict = (struct verdict){.wins = value != 0, .value = value};
        return known;
    }
    struct buffer key = {0};
    const uint32_t cell =
        count <= MAX_SEARCHED_NUMBERS && search_key(game, numbers, count, NULL, &key)
            ? store_get(&game->searched, buffer_numbers(&key), buffer_count(&key))
            : 0;
    *verdict = (struct verdict){.wins = cell != CELL_KNOWN};
    buffer_free(&key);
    return cell & CELL_KNOWN;
}

static bool extend(struct game *game, enum need need, const uint64_t *numbers, size_t count,
                   grundy_error *error)
{
    (void)need;
    if (!check_components(game, count, error))
        return false;
    if (count > MAX_SEARCHED_NUMBERS &&
        (game->settings.misere || is_one_component(game, numbers, count)))
        return fail(error, GRUNDY_OUT_OF_REACH, "a search takes positions of up to %d numbers",
                    MAX_SEARCHED_NUMBERS);
    if (!game->settings.misere) {
        for (size_t i = 0, length = 0; i < count; i += length) {
            length = component_length(game, numbers + i, count - i);
            if (!search_in_budget(game, numbers + i, length, error))
                return false;
        }
        return true;
    }
    struct buffer key = {0};
    bool solved = (search_key(game, numbers, count, NULL, &key) || fail_memory(error)) &&
                  search_in_budget(game, buffer_numbers(&key), count, error);
    buffer_free(&key);
    return solved;
}

struct filter {
    const struct game *game;
    const struct position *position;
    struct play_visitor visitor;
    size_t component;
    uint64_t target;
    struct buffer key;
    bool goes_on, failed;
    grundy_error *error;
};

bool fail_unsearched_play(grundy_error *error)
{
    return fail(error, GRUNDY_OUT_OF_REACH,
                "the search has found this position's first winning move, but not its others");
}

/* Sets *loses. It fails if the search has not come to this play. */
static bool judge_play(struct filter *filter, const struct play *play, bool *loses)
{
    const struct game *game = filter->game;
    const struct position *position = filter->position;
    uint64_t value = game->settings.misere;
    bool is_known = true;
    if (is_one_component(game, position->numbers, position->count) &&
        (play->nafter == 0 || is_one_component(game, play->after, play->nafter))) {
        is_known = play->nafter == 0 || searched_outcome(game, play->after, play->nafter, &value);
    } else if (game->settings.misere) {
        if (!search_key(game, position->numbers, position->count, play, &filter->key))
            return fail_memory(filter->error);
        is_known = searched_outcome(game, buffer_numbers(&filter->key), buffer_count(&filter->key),
                                    &value);
    } else {
        value = filter->target;
        is_known = searched_add_values(game, play->after, play->nafter, &value);
    }
    *loses = value == 0;
    return is_known || fail_unsearched_play(filter->error);
}

static bool pass_if_winning(void *context, const struct play *option)
{
    struct filter *filter = context;
    struct play play = *option;
    bool loses = false;
    play.component += filter->component;
    filter->failed = !judge_play(filter, &play, &loses);
    filter->goes_on = !filter->failed && (!loses || visit_play(filter->visitor, play));
    return filter->goes_on;
}

static bool each_play(const struct game *game, const struct position *position,
                      struct play_visitor visitor, grundy_error *error)
{
    struct filter filter = {game, position, visitor, .goes_on = true, .error = error};
    const struct play_visitor filtering = {pass_if_winning, &filter,
                                           .wants_repeats = visitor.wants_repeats};
    bool listed = true;
    for (size_t i = 0, length = 0; listed && filter.goes_on && i < position->count;
         i += length, filter.component++) {
        const uint64_t *component = position->numbers + i;
        length = component_length(game, component, position->count - i);
        filter.target = length < position->count ? position->verdict.value : 0;
        if (!game->settings.misere && length < position->count)
            searched_add_values(game, component, length, &filter.target);
        listed = game->class->each_option(game, component, length, filtering, error);
    }
    buffer_free(&filter.key);
    return listed && !filter.failed;
}

const struct whole_rule searched_rule = {judge, extend, .each_play = each_play};

size_t searched_look_up(const struct game *game, enum need need, const uint64_t *numbers,
                        size_t ncomponents, uint64_t *xors)
{
    (void)need;
    for (size_t i = 0; i < ncomponents; i++) {
        xors[i + 1] = xors[i];
        if (!searched_add_values(game, numbers + i * game->width, game->width, &xors[i + 1]))
            return i;
    }
    return ncomponents;
}

struct finder {
    const struct game *game;
    uint64_t target;
    struct move *move;
    bool is_found;
};

static bool stop_at_target(void *context, const struct play *play)
{
    struct finder *finder = context;
    uint64_t value = 0;
    finder->is_found = !move_precedes(play->move, *finder->move) &&
                       searched_add_values(finder->game, play->after, play->nafter, &value) &&
                       value == finder->target;
    if (finder->is_found)
        *finder->move = play->move;
    return !finder->is_found;
}

bool searched_find_move(const struct game *game, const uint64_t *component, uint64_t target,
                        struct move *move)
{
    struct finder finder = {game, target, move, false};
    grundy_error unheard; /* the search has listed these options before */
    game->class->each_option(game, component, game->width,
                             (struct play_visitor){stop_at_target, .context = &finder}, &unheard);
    return finder.is_found;
}
