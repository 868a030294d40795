"""Runs the main thread's calls on another thread.

Python handles Ctrl-C only in the main thread, and only between its own steps, so that thread must
stay free. And OpenMP's threads belong to the thread that started them: a child of `fork` has
neither, and starts afresh with a new worker.
"""
from __future__ import annotations

import os
import queue
import threading
from typing import Callable

Task = Callable[[], None]
_tasks: queue.SimpleQueue[tuple[Task, threading.Lock] | None] | None = None


def _serve(tasks: queue.SimpleQueue[tuple[Task, threading.Lock] | None]) -> None:
    while item := tasks.get():
        try:
            item[0]()
        finally:
            item[1].release()
        del item


def _forget() -> None:
    global _tasks
    _tasks = None


os.register_at_fork(after_in_child=_forget)


def run(task: Task, cancel: Task) -> None:
    """If the wait is interrupted, it calls `cancel`, gives the task a moment to end, and raises."""
    global _tasks
    if threading.current_thread() is not threading.main_thread():
        return task()
    if _tasks is None:
        _tasks = queue.SimpleQueue()
        try:
            threading.Thread(target=_serve, args=(_tasks,), name="grundy", daemon=True).start()
        except RuntimeError:  # the system allows no thread
            _forget()
            return task()
    tasks, running = _tasks, threading.Lock()
    running.acquire()
    try:
        tasks.put((task, running))
        # Another thread may get the signal, and then nothing wakes this one.
        while not running.acquire(timeout=0.1):
            continue
    except BaseException:
        # The worker may be stuck in a read, so later calls get a new one.
        _forget()
        tasks.put(None)
        cancel()
        running.acquire(timeout=5)
        raise
