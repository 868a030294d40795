"""Runs a command on the kinds of stream that a shell cannot make: streams.py KIND COMMAND..."""

import os
import pty
import subprocess
import sys
import time


def is_asleep_or_done(child):
    with open(f"/proc/{child.pid}/stat") as status:
        return status.read().rpartition(")")[2].split()[0] in "SZ"


def fill(pipe):
    nbytes = 0
    try:
        while True:
            nbytes += os.write(pipe, bytes(4096))
    except BlockingIOError:
        return nbytes


def full_pipe(command):
    """Both outputs share a non-blocking pipe, which is full until the command waits."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    filler = fill(writer)
    child = subprocess.Popen(command, stdout=writer, stderr=writer)
    os.close(writer)
    while not is_asleep_or_done(child):
        time.sleep(0.01)
    with open(reader, "rb") as stream:
        sys.stdout.buffer.write(stream.read()[filler:])
    return child.wait()


def terminal(command):
    """Both outputs share a terminal, whose bytes are copied as they come."""
    screen, device = pty.openpty()
    child = subprocess.Popen(command, stdout=device, stderr=device)
    os.close(device)
    try:
        while os.write(1, os.read(screen, 65536)):
            pass
    except OSError:  # the last writer has left
        pass
    return child.wait()


sys.exit({"full-pipe": full_pipe, "terminal": terminal}[sys.argv[1]](sys.argv[2:]))
