/* A growable run of bytes, aligned for any type. All zeros is an empty buffer. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/error.h"

struct buffer {
    char *bytes;
    size_t nbytes, capacity;
};

bool buffer_grow(struct buffer *buffer, size_t spare_nbytes);
bool buffer_append(struct buffer *buffer, const void *bytes, size_t nbytes);

/* Leaves a NUL after the text, which `nbytes` does not count. */
PRINTF_LIKE(2) bool buffer_printf(struct buffer *buffer, const char *format, ...);

__attribute__((format(printf, 2, 0))) bool buffer_vprintf(struct buffer *buffer, const char *format,
                                                          va_list arguments);
void buffer_free(struct buffer *buffer);

/* Makes room at the end and returns it, or NULL. The caller adds what it uses to `nbytes`. */
static inline void *buffer_reserve(struct buffer *buffer, size_t nbytes)
{
    if (buffer->capacity - buffer->nbytes <= nbytes && !buffer_grow(buffer, nbytes))
        return NULL;
    return buffer->bytes + buffer->nbytes;
}

/* Never NULL, to which C allows no offset, not even 0. */
static inline void *buffer_items(const struct buffer *buffer)
{
    static max_align_t nothing;
    return buffer->bytes ? (void *)buffer->bytes : &nothing;
}

/* The same buffer seen as a list of numbers. */
static inline uint64_t *buffer_numbers(const struct buffer *buffer)
{
    return buffer_items(buffer);
}

static inline size_t buffer_count(const struct buffer *buffer)
{
    return buffer->nbytes / sizeof(uint64_t);
}

static inline bool buffer_push(struct buffer *buffer, uint64_t number)
{
    uint64_t *end = buffer_reserve(buffer, sizeof number);
    if (!end)
        return false;
    *end = number;
    buffer->nbytes += sizeof number;
    return true;
}

/* Bytes that are kept elsewhere. */
struct text {
    const char *bytes;
    size_t nbytes;
};

static inline struct text text_from(struct text text, size_t start)
{
    return (struct text){text.bytes + start, text.nbytes - start};
}

static inline bool text_starts_with(struct text text, const char *start)
{
    return text.nbytes >= strlen(start) && !memcmp(text.bytes, start, strlen(start));
}

/* For what may be many megabytes and is read out of order: large pages spare the TLB. */
void *malloc_large(size_t nbytes);
void *calloc_large(size_t nbytes);

#endif
