/* One position, given as a decimal text per number. */
#ifndef FORMATS_POSITION_TEXT_H
#define FORMATS_POSITION_TEXT_H

#include "games/position.h"

/* Refuses a count of numbers that no position of the game has. */
bool position_check_count(const struct game *game, size_t count, grundy_error *error);

/* Fills in `numbers`, with stand-ins for those of 2^64 or more. The game must be held. */
bool position_parse(struct game *game, enum need lone_need, const char *const *texts, size_t count,
                    uint64_t *numbers, grundy_error *error);

#endif
