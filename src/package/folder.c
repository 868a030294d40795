#include "package/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/platform.h"
#include "jobs/evaluate.h"

enum { OPEN_FOLDERS = 8, READ_NBYTES = 1 << 20 };

bool folder_check(const char *path, grundy_error *error)
{
    struct stat status;
    if (lstat(path, &status) == 0)
        return fail(error, GRUNDY_BAD_ARGUMENT, "%.400s exists already; name a new folder", path);
    return (errno == ENOENT && *path) || fail_system(error, errno, "make", path);
}

static void tell_unsaved(const struct folder *folder, int change)
{
    if (folder->watcher->unsaved)
        folder->watcher->unsaved(folder->watcher->context, change);
}

bool folder_open(struct folder *folder, const char *path, const grundy_watcher *watcher,
                 grundy_error *error)
{
    *folder = (struct folder){path, .watcher = watcher, error};
    size_t end = strlen(path);
    while (end > 0 && path[end - 1] == '/')
        end--;
    while (end > 0 && path[end - 1] != '/')
        end--;
    snprintf(folder->holder, PATH_MAX, "%.*s.grundy-XXXXXX", (int)end, path);
    tell_unsaved(folder, 1);
    if (mkdtemp(folder->holder))
        return true;
    *folder->holder = 0;
    fail_system(error, errno, "make", path);
    tell_unsaved(folder, -1);
    return false;
}

/* Only its owner may enter the holder, so the work is in a folder of the usual kind within that. */
static bool locate(const struct folder *folder, const char *part, const char *name,
                   char path[PATH_MAX])
{
    return snprintf(path, PATH_MAX, "%s/new/%s%s", folder->holder, part, name) < PATH_MAX ||
           fail_system(folder->error, ENAMETOOLONG, "write", folder->path);
}

bool folder_add_part(struct folder *folder, const char *part)
{
    char path[PATH_MAX];
    if (!locate(folder, part, "/", path))
        return false;
    for (char *end = path + strlen(folder->holder); (end = strchr(end + 1, '/')); *end = '/') {
        *end = 0;
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return fail_system(folder->error, errno, "write", folder->path);
    }
    return true;
}

static int write_file(const char *path, enum file_kind kind, struct text text)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (mode_t)kind);
    if (descriptor < 0)
        return errno;
    int errnum = 0;
    for (struct text rest = text; rest.nbytes > 0 && !errnum;) {
        const ssize_t nbytes = write(descriptor, rest.bytes, rest.nbytes);
        if (nbytes >= 0)
            rest = text_from(rest, (size_t)nbytes);
        else if (errno != EINTR)
            errnum = errno;
    }
    platform_start_writing_back(descriptor, 0, (int64_t)text.nbytes);
    return close(descriptor) != 0 && !errnum ? errno : errnum;
}

bool folder_add(struct folder *folder, const char *part, const char *name, enum file_kind kind,
                struct text text)
{
    char last[PATH_MAX];
    char path[PATH_MAX];
    snprintf(last, sizeof last, "/%s", name);
    if (!folder_add_part(folder, part) || !locate(folder, part, last, path))
        return false;
    const int errnum = write_file(path, kind, text);
    return !errnum || fail_system(folder->error, errnum, "write", folder->path);
}

bool folder_add_page(struct folder *folder, const char *part, const char *name, enum file_kind kind,
                     struct sink *page)
{
    const bool is_added = page->errnum
                              ? fail_memory(folder->error)
                              : folder_add(folder, part, name, kind, text_of(&page->pending.text));
    buffer_free(&page->pending.text);
    *page = BLANK_PAGE;
    return is_added;
}

/* Returns 0 or an errno. EINVAL comes from a file system that has no way to sync. */
static int sync_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    const int errnum = fsync(descriptor) != 0 && errno != EINVAL ? errno : 0;
    close(descriptor);
    return errnum;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    (void)remove(path);
    return 0;
}

static bool keep(const struct folder *folder)
{
    char path[PATH_MAX];
    if (!locate(folder, "", "", path))
        return false;
    const int result = nftw(path, sync_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    if (result)
        return fail_system(folder->error, result > 0 ? result : errno, "write", folder->path);
    if (is_cancelled(folder->watcher))
        return fail_cancelled(folder->error);
    return folder_check(folder->path, folder->error) &&
           (rename(path, folder->path) == 0 ||
            fail_system(folder->error, errno, "make", folder->path));
}

bool folder_close(struct folder *folder, bool succeeded)
{
    if (!*folder->holder)
        return false;
    const bool is_kept = succeeded && keep(folder);
    (void)nftw(folder->holder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    tell_unsaved(folder, -1);
    return is_kept;
}

static bool read_stream(struct source source, struct buffer *bytes, grundy_error *error)
{
    while (!feof(source.stream)) {
        char *room = buffer_reserve(bytes, READ_NBYTES);
        if (!room)
            return fail_memory(error);
        bytes->nbytes += file_read(source.stream, room, READ_NBYTES);
        if (ferror(source.stream))
            return fail_system(error, errno, "read", source.name);
    }
    return true;
}

bool read_whole(grundy_input input, const struct settings *settings, struct buffer *bytes,
                grundy_error *error)
{
    struct source source;
    bytes->nbytes = 0;
    const bool is_read =
        input_open(&source, input, settings, error) &&
        (source.stream ? read_stream(source, bytes, error)
                       : buffer_append(bytes, input.bytes, input.nbytes) || fail_memory(error));
    source_close(&source);
    return is_read && (buffer_printf(bytes, "%s", "") || fail_memory(error));
}
