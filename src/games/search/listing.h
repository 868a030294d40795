/* What a search keeps while it is under way, and its listing of one position's options. */
#ifndef GAMES_SEARCH_LISTING_H
#define GAMES_SEARCH_LISTING_H

#include "games/search/key.h"
#include "games/search/marks.h"
#include "games/search/quest.h"

enum { OPTION_STEPS = 8 };

#define LIST_AGAIN UINT64_MAX

/* It stays with its game, so that many small searches are cheap. */
struct walk {
    struct game *game;
    struct meter *meter;
    grundy_error *error;
    enum quest quest;
    struct buffer stack;
    /* Options of arrays are dear to list again. So each frame that has been entered has a bit here
     * for each value among its options, which those add as they are solved; or else LIST_AGAIN. */
    struct buffer tallies;
    uint64_t nsolved, depth; /* the second counts the frames that have been entered */
    bool has_reopened;       /* some cell that an earlier search left in the hash table */

    /* The position whose options are being listed: */
    struct buffer top, key;
    struct buffer waiting; /* keys of options that wait to be looked up, each after its length */
    size_t nwaiting;
    const uint64_t *component; /* that is being moved in */
    size_t length;
    bool is_lone; /* it has no other component */
    uint64_t npushes, max_pushes;
    bool is_paused, failed;
    bool waits_for_parts; /* of an option that has several components */
    struct marks marks;
    /* In a quest for outcomes: */
    uint64_t noptions;
    bool has_loss, wants_all;
};

/* It lies on the stack just after its key. */
struct frame {
    uint16_t count;
    uint16_t old_cell;   /* to put back, if the search is given up */
    uint32_t max_pushes; /* 0 until it has been entered */
};

static inline const uint64_t *key_of(const struct frame *frame)
{
    return (const uint64_t *)frame - frame->count;
}

static inline bool fail_too_many(enum bound bound, grundy_error *error)
{
    return fail(error, GRUNDY_OUT_OF_REACH,
                "too many positions can be reached from this one to search them; %s",
                bound_advice(bound));
}

bool walk_push(struct walk *walk, const uint64_t *key, size_t count);

/* Takes note of the frame's options, or pushes some that are not solved. */
bool walk_list_options(struct walk *walk, struct frame *frame);

#endif
