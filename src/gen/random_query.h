/* Chooses each query of a generated file, in a form small enough to keep whatever its size. */
#ifndef GEN_RANDOM_QUERY_H
#define GEN_RANDOM_QUERY_H

#include "games/game.h"
#include "gen/draw.h"

/* The query's numbers are the next `count` draws, but for a last one that may be chosen. */
struct random_query {
    struct random random;
    uint64_t count;
    bool has_last;
    struct drawn last;
    const uint64_t *built; /* the numbers themselves instead, or NULL */
};

/* What one thread needs to choose queries. All zeros is a new one. */
struct workshop {
    struct buffer numbers;
    bool failed;
    grundy_error error; /* why no query was chosen */
};

struct query_source {
    struct game *game;
    struct random random;
    struct range counts; /* of components */
    bool avoid_count;    /* the first line must not look like a count */
    bool builds;         /* queries are made whole, since their last number cannot steer them */
    bool steer;          /* outcomes are chosen, not left to chance */
    uint64_t losing_ppb; /* parts per billion */
    struct draw draw;
    const struct kernel *kernel;
    struct fold fold;
    struct proved_automaton formula; /* if it has an automaton, losses are picked from that */
};

/* Brings every number that can be drawn into the game's reach, if outcomes are steered. */
bool query_source_prepare(struct query_source *source, grundy_error *error);

/* A query as chance has it. */
static inline struct random_query free_query(const struct query_source *source,
                                             struct random random)
{
    struct range counts = source->counts;
    uint64_t count =
        (counts.low == counts.high ? counts.low : random_in(&random, counts)) * source->game->width;
    return (struct random_query){.random = random, .count = count};
}

bool careful_query(const struct query_source *source, uint64_t index, struct random_query *query,
                   struct workshop *workshop);

/* About how many numbers are drawn before careful_query gives up. */
uint64_t careful_query_max_work(const struct query_source *source);

/* False if no position with the wanted outcome turns up. The query may lie in the workshop. */
static inline bool choose_query(const struct query_source *source, uint64_t index,
                                struct random_query *query, struct workshop *workshop)
{
    if (source->steer || source->builds || (index == 0 && source->avoid_count)) {
        struct random_query careful;
        bool found = careful_query(source, index, &careful, workshop);
        *query = careful;
        return found;
    }
    *query = free_query(source, random_branch(source->random, index));
    return true;
}

/* The next of the query's numbers. It uses the query up. */
static inline struct drawn query_next_number(const struct query_source *source,
                                             struct random_query *query)
{
    if (--query->count == 0 && query->has_last)
        return query->last;
    if (query->built)
        return (struct drawn){*query->built++, 0};
    return draw_number(&source->draw, &query->random);
}

#endif
