#include "base/saved.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/file.h"
#include "base/platform.h"

enum { VERSION = 1, BLOCK_NBYTES = 128 << 10, NLANES = 8, MARK_NBYTES = 8 };

static const struct {
    char mark[MARK_NBYTES + 1];
    const char *ending, *foreign;
} kinds[] = {[SAVED_TABLE] = {"GRUNDYT\n", "table",
                              "holds another game's table; it is left alone, and not used"},
             [SAVED_FORMULA] = {"GRUNDYF\n", "formula",
                                "holds another game's formula; it is left alone, and not used"}};

struct header {
    char mark[MARK_NBYTES];
    uint64_t version, checksum;
    uint64_t key_nbytes, body_nbytes, figures[SAVED_NFIGURES];
};

/* Each step can be undone, so a change within one word always shows. */
static uint64_t stir(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9e3779b97f4a7c15;
    return state << 29 | state >> 35;
}

/* Lanes keep the multiplier busy. A short last row is filled with zeros. */
static uint64_t add_block(uint64_t checksum, const char *bytes, size_t nbytes)
{
    uint64_t lanes[NLANES] = {0};
    uint64_t row[NLANES] = {0};
    size_t at = 0;
    for (; at + sizeof row <= nbytes; at += sizeof row) {
#pragma GCC unroll 8
        for (size_t i = 0; i < NLANES; i++) {
            uint64_t word = 0;
            memcpy(&word, bytes + at + i * sizeof word, sizeof word);
            lanes[i] = stir(lanes[i] + 1, word);
            __asm__("" : "+r"(lanes[i])); /* vector code has no fast 64-bit product */
        }
    }
    memcpy(row, bytes + at, nbytes - at);
    for (size_t i = 0; i < NLANES; i++)
        checksum = stir(stir(checksum, lanes[i]), row[i]);
    return checksum;
}

static uint64_t add_bytes(uint64_t checksum, const char *bytes, size_t nbytes)
{
    for (size_t at = 0; at < nbytes; at += BLOCK_NBYTES)
        checksum = add_block(checksum, bytes + at, smaller(nbytes - at, BLOCK_NBYTES));
    return checksum;
}

uint64_t checksum_of(const struct buffer *buffer)
{
    return add_bytes(1, buffer->bytes, buffer->nbytes);
}

static uint64_t checksum_of_header(const struct header *header)
{
    const size_t start = offsetof(struct header, key_nbytes);
    return add_bytes(1, (const char *)header + start, sizeof *header - start);
}

static bool name_file(char path[PATH_MAX], const char *folder, const struct buffer *key,
                      const char *ending, grundy_error *error)
{
    return snprintf(path, PATH_MAX, "%s/%016" PRIx64 ".%s", folder, checksum_of(key), ending) <
               PATH_MAX ||
           fail_system(error, ENAMETOOLONG, "use", folder);
}

bool saved_prepare(const char *folder, grundy_error *error)
{
    struct stat status;
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return fail_system(error, errno, "make the folder", folder);
    return (stat(folder, &status) == 0 && S_ISDIR(status.st_mode)) ||
           fail_system(error, ENOTDIR, "keep tables in", folder);
}

enum state {
    STATE_GOOD,
    STATE_MISSING,
    STATE_DAMAGED,
    STATE_FOREIGN,
    STATE_LATER,
    STATE_UNREADABLE
};

struct reading {
    struct header header;
    const struct buffer *key;
    enum saved_kind kind;
    size_t max_nbytes;
    char *body; /* if any of it is wanted */
};

/* Keeps as much as fits in `kept`. */
static bool read_part(FILE *file, uint64_t nbytes, char *kept, size_t kept_nbytes,
                      uint64_t *checksum)
{
    char *spare = kept_nbytes < nbytes ? malloc(BLOCK_NBYTES) : NULL;
    bool is_read = spare || kept_nbytes >= nbytes;
    for (uint64_t at = 0; is_read && at < nbytes; at += BLOCK_NBYTES) {
        size_t step = smaller(nbytes - at, BLOCK_NBYTES);
        char *block = at + step <= kept_nbytes ? kept + at : spare;
        is_read = block && file_read(file, block, step) == step;
        if (is_read)
            *checksum = add_block(*checksum, block, step);
        if (is_read && block == spare && at < kept_nbytes)
            memcpy(kept + at, spare, kept_nbytes - at);
    }
    free(spare);
    return is_read;
}

static enum state read_content(FILE *file, uint64_t file_nbytes, struct reading *reading)
{
    struct header *header = &reading->header;
    size_t nbytes = file_read(file, (char *)header, sizeof *header);
    if (ferror(file))
        return STATE_UNREADABLE;
    if (nbytes < offsetof(struct header, checksum) ||
        memcmp(header->mark, kinds[reading->kind].mark, MARK_NBYTES) != 0 || header->version == 0)
        return STATE_DAMAGED;
    if (header->version > VERSION)
        return STATE_LATER;
    if (nbytes < sizeof *header || saturating_add(saturating_add(nbytes, header->key_nbytes),
                                                  header->body_nbytes) != file_nbytes)
        return STATE_DAMAGED;
    uint64_t checksum = checksum_of_header(header);
    size_t kept_nbytes = smaller(header->body_nbytes, reading->max_nbytes);
    char *key = malloc(reading->key->nbytes);
    reading->body = malloc_large(kept_nbytes + 1);
    bool is_read = key && reading->body &&
                   read_part(file, header->key_nbytes, key, reading->key->nbytes, &checksum) &&
                   read_part(file, header->body_nbytes, reading->body, kept_nbytes, &checksum);
    bool is_ours = is_read && header->key_nbytes == reading->key->nbytes &&
                   !memcmp(key, reading->key->bytes, header->key_nbytes);
    free(key);
    return !is_read                       ? STATE_UNREADABLE
           : checksum != header->checksum ? STATE_DAMAGED
           : is_ours                      ? STATE_GOOD
                                          : STATE_FOREIGN;
}

/* The error is filled in unless the file is good or missing. A pipe in its place must not block. */
static enum state read_file(const char *path, struct reading *reading, grundy_error *error)
{
    const char *const faults[] = {
        [STATE_DAMAGED] = "is damaged, and is not used",
        [STATE_FOREIGN] = kinds[reading->kind].foreign,
        [STATE_LATER] = "is from a later version of grundy; it is left alone, and not used"};
    struct stat status;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0 && errno == ENOENT)
        return STATE_MISSING;
    FILE *file =
        descriptor >= 0 && fstat(descriptor, &status) == 0 ? fdopen(descriptor, "r") : NULL;
    enum state state = !file ? STATE_UNREADABLE
                       : S_ISREG(status.st_mode)
                           ? read_content(file, (uint64_t)status.st_size, reading)
                           : STATE_DAMAGED;
    if (state == STATE_UNREADABLE)
        fail_system(error, errno, "read", path);
    else if (state != STATE_GOOD)
        fail(error, GRUNDY_BAD_INPUT, "%.600s %s", path, faults[state]);
    if (file)
        (void)fclose(file);
    else if (descriptor >= 0)
        close(descriptor);
    return state;
}

bool saved_read(const char *folder, struct saved *saved, size_t max_nbytes, bool *is_whole,
                grundy_error *error)
{
    char path[PATH_MAX];
    struct reading reading = {.key = saved->key, saved->kind, .max_nbytes = max_nbytes};
    if (!name_file(path, folder, saved->key, kinds[saved->kind].ending, error))
        return false;
    enum state state = read_file(path, &reading, error);
    if (state != STATE_GOOD) {
        free(reading.body);
        return state == STATE_MISSING;
    }
    memcpy(saved->figures, reading.header.figures, sizeof saved->figures);
    saved->body = reading.body;
    saved->nbytes = smaller(reading.header.body_nbytes, max_nbytes);
    *is_whole = saved->nbytes == reading.header.body_nbytes;
    return true;
}

static uint64_t worth_of(const struct header *header)
{
    uint64_t worth = header->body_nbytes * (SAVED_NFIGURES + 1);
    for (size_t i = 0; i < SAVED_NFIGURES; i++)
        worth += header->figures[i] != 0;
    return worth;
}

static bool write_file(const char *path, const struct header *header, const struct saved *saved)
{
    unlink(path);
    FILE *file = fopen(path, "wx");
    if (!file)
        return false;
    bool written = fwrite(header, sizeof *header, 1, file) &&
                   fwrite(saved->key->bytes, saved->key->nbytes, 1, file) &&
                   fwrite(saved->body, saved->nbytes, 1, file) && fflush(file) == 0 &&
                   (fsync(fileno(file)) == 0 || errno == EINVAL);
    int errnum = errno;
    bool is_closed = fclose(file) == 0;
    errno = written ? errno : errnum;
    return written && is_closed;
}

/* The lock makes one name enough for the new file, so a killed run's leftover is used again. */
static bool replace(const char *path, const char *new_path, const struct saved *saved,
                    grundy_error *error)
{
    struct header header = {"", VERSION, 0, saved->key->nbytes, saved->nbytes, {0}};
    memcpy(header.mark, kinds[saved->kind].mark, MARK_NBYTES);
    memcpy(header.figures, saved->figures, sizeof header.figures);
    struct reading old = {.key = saved->key, saved->kind};
    enum state state = read_file(path, &old, error);
    free(old.body);
    if (state > STATE_DAMAGED || (state == STATE_GOOD && saved->kind == SAVED_TABLE &&
                                  worth_of(&old.header) >= worth_of(&header)))
        return state != STATE_UNREADABLE;
    header.checksum =
        add_bytes(add_bytes(checksum_of_header(&header), saved->key->bytes, saved->key->nbytes),
                  saved->body, saved->nbytes);
    if (write_file(new_path, &header, saved) && rename(new_path, path) == 0)
        return true;
    fail_system(error, errno, "write", path);
    unlink(new_path);
    return false;
}

/* Every user of the folder needs it. Only NFS insists that a lock be open for writing. */
static int open_lock(const char *path)
{
    int lock = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (lock >= 0)
        (void)fchmod(lock, 0666);
    else if (errno == EEXIST && (lock = open(path, O_RDWR | O_CLOEXEC)) < 0)
        lock = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    return lock;
}

bool saved_write(const char *folder, const struct saved *saved, grundy_error *error)
{
    char path[PATH_MAX];
    char new_path[PATH_MAX];
    char lock_path[PATH_MAX];
    if (!name_file(path, folder, saved->key, kinds[saved->kind].ending, error) ||
        !name_file(new_path, folder, saved->key, "new", error))
        return false;
    snprintf(lock_path, sizeof lock_path, "%s/lock", folder);
    int lock = open_lock(lock_path);
    int status = -1;
    while (lock >= 0 && (status = platform_lock_file(lock)) != 0 && errno == EINTR)
        continue;
    bool written = status == 0 ? replace(path, new_path, saved, error)
                               : fail_system(error, errno, "lock", lock_path);
    if (lock >= 0)
        close(lock);
    return written;
}
