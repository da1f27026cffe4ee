"""Real processes for tests. Each has a process group of its own, and only that group is ever signalled."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name, path=None):
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


def wait_until(condition, what="the condition", seconds=120):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Gave up waiting for {what}")
        time.sleep(0.05)
    return value


class Process:
    def __init__(self, command, log_path, **options):
        self.log_path = log_path
        with log_path.open("wb") as log:
            self.popen = subprocess.Popen(
                [str(part) for part in command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )
        self.pid = self.popen.pid
        self.ended = False

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def wait_until(self, condition, what):
        def met():
            assert self.popen.poll() is None, f"The process ended before {what}:\n{self.log}"
            return condition()

        return wait_until(met, what)

    def wait_for_log(self, text):
        self.wait_until(lambda: text in self.log, f"“{text}” was logged")

    def family(self):
        """The ids of this process and of those that it has started."""
        pids = []
        for entry in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(ProcessLookupError):
                if os.getpgid(int(entry.name)) == self.pid:
                    pids.append(int(entry.name))
        return pids

    @contextlib.contextmanager
    def paused(self, harmless):
        """Frozen, at a moment when `harmless()` holds."""

        def freeze():
            os.killpg(self.pid, signal.SIGSTOP)
            return harmless() or os.killpg(self.pid, signal.SIGCONT)

        wait_until(freeze, "a moment to pause")
        yield
        os.killpg(self.pid, signal.SIGCONT)

    def stop(self, how=signal.SIGTERM):
        """Ask it to end, and give its exit code."""
        self.popen.send_signal(how)
        try:
            return self.popen.wait(30)
        finally:
            self.kill()

    def kill(self):
        """End it and its children without warning."""
        if not self.ended:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self.popen.wait()
            self.ended = True
