#include "games/position.h"

#include <inttypes.h>

#include "games/search/searched.h"

enum { DEFAULT_MAX_PLAYS = 1 << 20 };

/* A lone game's misère outcomes say nothing of its sums. */
static const struct whole_rule *whole_rule_for(const struct game *game, size_t count)
{
    bool is_wild = game->settings.misere && !game_has_sums(game) && count != game->width;
    return is_wild ? &searched_rule : game->whole_rule;
}

static enum need need_of_components(const struct game *game, size_t count, enum need asked)
{
    return count == game->width ? game_lone_need(game, asked) : NEED_VALUE;
}

bool position_peek_sum(const struct game *game, const uint64_t *numbers, size_t count,
                       enum need asked, struct position *position)
{
    const struct whole_rule *rule = whole_rule_for(game, count);
    if (rule)
        return rule->judge(game, asked, numbers, count, &position->verdict);
    const enum need need = need_of_components(game, count, asked);
    struct sum sum = {0};
    for (size_t i = 0; i < count; i += game->width) {
        uint64_t value = 0;
        if (!game_peek(game, need, numbers + i, &value))
            return false;
        sum = sum_add(game->sum_rule, sum, value);
    }
    *position = position_of(game, numbers, count, need, sum);
    return true;
}

bool position_evaluate(struct game *game, const uint64_t *numbers, size_t count, enum need asked,
                       struct position *position, grundy_error *error)
{
    const struct whole_rule *rule = whole_rule_for(game, count);
    const enum need need = need_of_components(game, count, asked);
    while (!position_peek(game, numbers, count, asked, position)) {
        if (rule && !game_extend_whole(game, rule, asked, numbers, count, error))
            return false;
        for (size_t i = 0; !rule && i < count; i += game->width)
            if (!game_value(game, need, numbers + i, &(uint64_t){0}, error))
                return false;
    }
    return true;
}

bool position_reach_plays(struct game *game, const struct position *position, grundy_error *error)
{
    return position_has_all_plays(game, position) ||
           game_extend_whole(game, game->class->plays_rule, position->need, position->numbers,
                             position->count, error);
}

bool position_has_value(const struct game *game, const struct position *position)
{
    return game_gives_values(game) && !position->verdict.is_infinite &&
           (position->need == NEED_VALUE || !position->verdict.wins);
}

bool position_find_play(const struct game *game, const struct position *position, struct play *play)
{
    if (!position->verdict.wins)
        return false;
    for (; play->component * game->width < position->count; play->component++) {
        const uint64_t *component = position->numbers + play->component * game->width;
        uint64_t value = position->sum.total;
        if (position->count > game->width)
            game_peek(game, position->need, component, &value);
        uint64_t target = game->sum_rule->losing_value(position->sum, value);
        if (game->class->find_move(game, position->need, component, target, &play->move))
            return true;
        play->move = (struct move){0};
    }
    return false;
}

/* The least play after this one, whether it is legal or not. */
static struct play play_after(struct play play, bool has_parts)
{
    play.move.part = has_parts ? play.move.part + 1 : 0;
    if (!has_parts && ++play.move.choice == 0)
        play.component++;
    return play;
}

static each_play_fn *lister_of(const struct game *game, const struct position *position)
{
    const struct whole_rule *rule = whole_rule_for(game, position->count);
    return rule ? rule->each_play : game->class->each_play;
}

bool position_each_play(const struct game *game, const struct position *position,
                        struct play_visitor visitor, grundy_error *error)
{
    each_play_fn *lister = lister_of(game, position);
    if (lister)
        return !position->verdict.wins || lister(game, position, visitor, error);
    struct play play = {0};
    while (position_find_play(game, position, &play) && visit_play(visitor, play))
        play = play_after(play, game->class->notation->has_parts && !visitor.skips_parts);
    return true;
}

static bool visit_once(void *visitor, const struct play *play)
{
    visit_play(*(struct play_visitor *)visitor, *play);
    return false;
}

bool position_best_play(const struct game *game, const struct position *position,
                        struct play_visitor visitor, grundy_error *error)
{
    if (position->verdict.wins && game->whole_rule && game->whole_rule->best_play)
        return game->whole_rule->best_play(game, position, visitor, error);
    return position_each_play(game, position,
                              (struct play_visitor){visit_once, .context = &visitor}, error);
}

struct tally {
    uint64_t count, most;
};

static bool count_play(void *context, const struct play *play)
{
    (void)play;
    struct tally *tally = context;
    return ++tally->count <= tally->most;
}

bool position_count_plays(const struct game *game, const struct position *position, uint64_t *count,
                          grundy_error *error)
{
    uint64_t budget = game->settings.max_heap == MAX_HEAP_UNSET
                          ? DEFAULT_MAX_PLAYS
                          : larger(game->settings.max_heap, DEFAULT_MAX_PLAYS);
    struct tally tally = {0, budget + position->count};
    if (!position_each_play(game, position, (struct play_visitor){count_play, .context = &tally},
                            error))
        return false;
    *count = tally.count;
    return tally.count <= tally.most ||
           fail(error, GRUNDY_OUT_OF_REACH,
                "this position has more than %" PRIu64 " winning moves; %s", tally.most,
                budget < MAX_HEAP_LIMIT ? "raise --max-heap above that to count further"
                                        : "no option counts further");
}

struct sought {
    struct play play;
    bool is_found;
};

static bool is_same_play(struct play a, struct play b)
{
    return a.component == b.component && a.move.choice == b.move.choice &&
           a.move.part == b.move.part;
}

static bool seek_play(void *context, const struct play *play)
{
    struct sought *sought = context;
    sought->is_found = is_same_play(*play, sought->play);
    return !sought->is_found;
}

enum reading position_wins_by(const struct game *game, const struct position *position,
                              const struct spelling *spelling, struct play *play)
{
    struct sought sought = {0};
    enum reading reading = game->class->notation->read(game, position->numbers, position->count,
                                                       spelling, &sought.play);
    if (reading != READING_PLAY)
        return reading;
    struct play found = *play = sought.play;
    grundy_error unheard; /* our own move was found in the same way just before */
    if (lister_of(game, position))
        position_each_play(game, position,
                           (struct play_visitor){seek_play, .context = &sought, .only = &found},
                           &unheard);
    else
        sought.is_found =
            position_find_play(game, position, &found) && is_same_play(found, sought.play);
    return sought.is_found ? READING_PLAY : READING_NO_PLAY;
}

enum reading position_wins_by_numbers(const struct game *game, const struct position *position,
                                      uint64_t *numbers, size_t count, struct play *play)
{
    const struct notation *notation = game->class->notation;
    if (notation->names_win)
        return count > 0 && notation->names_win(game, position, numbers, count, play)
                   ? READING_PLAY
                   : READING_NO_PLAY;
    struct spelling spelling = {.count = game->move_length};
    for (unsigned i = 0; i < spelling.count; i++) {
        spelling.negative[i] = numbers[i] > INT64_MAX;
        spelling.magnitudes[i] = spelling.negative[i] ? -numbers[i] : numbers[i];
    }
    return position_wins_by(game, position, &spelling, play);
}
