/*
 * Files in a cache folder. Each is replaced whole, under a lock, and only by a better one. Its
 * layout, in little-endian words: a mark, the version, a checksum of all that follows, the lengths
 * of the key and the body, the figures, the key, the body.
 */
#ifndef BASE_SAVED_H
#define BASE_SAVED_H

#include "base/buffer.h"

enum { SAVED_NFIGURES = 4 };

struct saved {
    const struct buffer *key; /* what it is a table of */
    uint64_t figures[SAVED_NFIGURES];
    void *body;
    size_t nbytes;
};

/* Makes the folder if it is missing. */
bool saved_prepare(const char *folder, grundy_error *error);

/* Without a file, `body` stays NULL. A body is cut to `max_nbytes`, and the caller frees it. */
bool saved_read(const char *folder, struct saved *saved, size_t max_nbytes, bool *is_whole,
                grundy_error *error);

/* It is better if its body is longer; or as long, with more figures that are not 0. */
bool saved_write(const char *folder, const struct saved *saved, grundy_error *error);

#endif
