/*
 * Files in a cache folder. Each is replaced whole, under a lock, and only by a better one. Its
 * layout, in little-endian words: a mark, the version, a checksum of all that follows, the lengths
 * of the key and the body, the figures, the key, the body.
 */
#ifndef BASE_SAVED_H
#define BASE_SAVED_H

#include "base/buffer.h"

enum { SAVED_NFIGURES = 4 };

enum saved_kind { SAVED_TABLE, SAVED_FORMULA };

struct saved {
    const struct buffer *key; /* which game it is of */
    uint64_t figures[SAVED_NFIGURES];
    void *body;
    size_t nbytes;
    enum saved_kind kind;
};

/* Tells texts apart that nobody has made to collide. */
uint64_t checksum_of(const struct buffer *buffer);

/* Makes the folder if it is missing. */
bool saved_prepare(const char *folder, grundy_error *error);

/* Without a file, `body` stays NULL. A body is cut to `max_nbytes`, and the caller frees it. */
bool saved_read(const char *folder, struct saved *saved, size_t max_nbytes, bool *is_whole,
                grundy_error *error);

/*
 * A table is better if its body is longer; or as long, with more figures that are not 0. A formula
 * always is, since one is sought only where the saved one did not serve.
 */
bool saved_write(const char *folder, const struct saved *saved, grundy_error *error);

#endif
