#include "cli/system/replacement.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/platform.h"
#include "cli/system/path.h"
#include "cli/system/signals.h"

enum { WRITE_BACK_NBYTES = 8 << 20 };

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* The user's rights or the file system may refuse each step, and the answers matter more. */
static void copy_access(int descriptor, const struct stat *old)
{
    (void)!fchown(descriptor, (uid_t)-1, old->st_gid);
    (void)fchmod(descriptor, old->st_mode & 0777);
    (void)!fchown(descriptor, old->st_uid, (gid_t)-1);
}

static int open_beside(struct replacement *file, const char *final_path)
{
    struct buffer name = {0};
    if (!buffer_printf(&name, "%.*s.grundy-XXXXXX", path_folder_nbytes(final_path), final_path)) {
        buffer_free(&name);
        return -1;
    }
    char *path = name.bytes;
    int descriptor = signals_make_temporary(path);
    if (descriptor < 0)
        free(path);
    else
        *file = (struct replacement){.temporary_path = path, .descriptor = descriptor};
    return descriptor;
}

int replacement_open(struct replacement *file, const char *path, const struct stat *old)
{
    /* Replace what a link points to, not the link. */
    char *final_path = old ? realpath(path, NULL) : strdup(path);
    if (!final_path || (old && access(final_path, W_OK) != 0) ||
        open_beside(file, final_path) < 0) {
        free(final_path);
        return -1;
    }
    file->final_path = final_path;
    if (old)
        copy_access(file->descriptor, old);
    else
        (void)fchmod(file->descriptor, new_file_mode());
    return file->descriptor;
}

void replacement_grow(struct replacement *file, size_t nbytes)
{
    file->nbytes += (off_t)nbytes;
    /* Whole steps only, since a page on its way to the disk may hold up the next write to it. */
    off_t end = file->nbytes - file->nbytes % WRITE_BACK_NBYTES;
    if (end > file->sent_nbytes)
        platform_start_writing_back(file->descriptor, file->sent_nbytes, end - file->sent_nbytes);
    file->sent_nbytes = end;
}

int replacement_close(struct replacement *file, bool keep)
{
    /* EINVAL comes from a file system that has no way to sync. */
    int errnum = keep && fsync(file->descriptor) != 0 && errno != EINVAL ? errno : 0;
    if (close(file->descriptor) != 0 && !errnum)
        errnum = errno;
    if (keep && !errnum && rename(file->temporary_path, file->final_path) != 0)
        errnum = errno;
    signals_drop_temporary(file->temporary_path, !keep || errnum);
    free(file->temporary_path);
    free(file->final_path);
    return errnum;
}
