/* Moves, and how they are written down. */
#ifndef GAMES_MOVE_H
#define GAMES_MOVE_H

#include "base/buffer.h"

enum { MOVE_MAX_NUMBERS = GRUNDY_MAX_COUNTERS };

/* A move in one component. Moves are ordered by `choice`, then `part`. */
struct move {
    uint64_t choice; /* such as an amount, or a rule's index */
    uint64_t part;   /* the smaller part of a split, else 0 */
};

/* A move in a whole position. */
struct play {
    size_t component; /* from 0 */
    struct move move;
};

/* A play as it is printed. */
struct spelling {
    uint64_t magnitudes[MOVE_MAX_NUMBERS];
    bool negative[MOVE_MAX_NUMBERS];
    unsigned count;
    unsigned overlong; /* in someone's answer: a bit for each whole number of 2^64 or more */
};

enum reading {
    READING_PLAY,
    READING_NO_PLAY,
    READING_UNDECIDED /* its numbers are too large to tell */
};

struct game;

struct notation {
    void (*spell)(const struct game *game, struct play play, struct spelling *spelling);
    /* Finds the play that a spelling names among these numbers, in the form that a search gives. */
    enum reading (*read)(const struct game *game, const uint64_t *numbers, size_t count,
                         const struct spelling *spelling, struct play *play);
    /* Appends the play in words. */
    bool (*explain)(struct play play, struct buffer *text);
    bool has_parts;
};

/* The usual spelling: the component's index from 1, the choice, and perhaps the part. */
void spell_by_index(const struct game *game, struct play play, struct spelling *spelling);
enum reading read_by_index(const struct game *game, const uint64_t *numbers, size_t count,
                           const struct spelling *spelling, struct play *play);

#endif
