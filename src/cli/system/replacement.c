#include "cli/system/replacement.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/platform.h"
#include "cli/system/descriptor.h"
#include "cli/system/path.h"
#include "cli/system/signals.h"

/* The system takes large writes at round offsets into large pages, which costs it much less. */
enum { STEP_NBYTES = 512 << 10, WRITE_BACK_NBYTES = 4 * STEP_NBYTES };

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

static int sync_file(const struct replacement *file)
{
    /* EINVAL comes from a file system that has no way to sync. */
    return fsync(file->descriptor) != 0 && errno != EINVAL ? errno : 0;
}

static void *sync_early(void *context)
{
    struct replacement *file = context;
    file->sync_errnum = sync_file(file);
    file->is_syncing = false;
    return NULL;
}

/* A failed sync is reported only once, so its error must be kept. */
static int await_early_sync(struct replacement *file)
{
    if (file->has_syncer)
        pthread_join(file->syncer, NULL);
    file->has_syncer = false;
    return file->sync_errnum;
}

/*
 * A disk may keep all that it is sent in its own cache until a sync, so a thread syncs meanwhile.
 * If none can start, the last sync does it all.
 */
static int start_storing(struct replacement *file)
{
    platform_start_writing_back(file->descriptor, file->nbytes - WRITE_BACK_NBYTES,
                                WRITE_BACK_NBYTES);
    if (atomic_exchange(&file->is_syncing, true))
        return 0;
    int errnum = await_early_sync(file);
    file->has_syncer = !errnum && pthread_create(&file->syncer, NULL, sync_early, file) == 0;
    return errnum;
}

static int write_step(struct replacement *file)
{
    int errnum = descriptor_write(file->descriptor, file->step.bytes, file->step.nbytes);
    file->nbytes += (off_t)file->step.nbytes;
    file->step.nbytes = 0;
    return errnum || file->nbytes % WRITE_BACK_NBYTES ? errnum : start_storing(file);
}

int replacement_write(struct replacement *file, const char *bytes, size_t nbytes)
{
    int errnum = 0;
    for (size_t done = 0, part = 0; !errnum && done < nbytes; done += part) {
        part = smaller(nbytes - done, STEP_NBYTES - file->step.nbytes);
        if (!buffer_append(&file->step, bytes + done, part))
            return ENOMEM;
        if (file->step.nbytes == STEP_NBYTES)
            errnum = write_step(file);
    }
    return errnum;
}

static int store(struct replacement *file)
{
    int errnum = descriptor_write(file->descriptor, file->step.bytes, file->step.nbytes);
    return errnum ? errnum : sync_file(file);
}

int replacement_close(struct replacement *file, bool keep)
{
    int errnum = await_early_sync(file);
    if (keep && !errnum)
        errnum = store(file);
    if (close(file->descriptor) != 0 && !errnum)
        errnum = errno;
    if (keep && !errnum && rename(file->temporary_path, file->final_path) != 0)
        errnum = errno;
    signals_drop_temporary(file->temporary_path, !keep || errnum);
    buffer_free(&file->step);
    free(file->temporary_path);
    free(file->final_path);
    return errnum;
}
