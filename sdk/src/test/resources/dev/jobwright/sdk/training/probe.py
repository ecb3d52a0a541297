"""A worker that writes what it sees to seen.RANK, and then does what its first argument says."""

import os
import signal
import socket
import sys
import time
from pathlib import Path

env, rank, mode = os.environ, int(os.environ["RANK"]), sys.argv[1]
signals = []
signal.signal(signal.SIGUSR2, lambda *_: signals.append(True))


def await_file(name):
    while not Path(name).exists():
        time.sleep(0.05)


shm = os.statvfs("/dev/shm")
seen = dict(
    env,
    host=socket.gethostname().split(".")[0],
    arguments="|".join(sys.argv[2:]),
    shm=shm.f_blocks * shm.f_frsize >> 20,
    container=not os.path.exists("/etc/slurm"),
)
name = f"seen{env.get('TAG', '')}.{rank}"
Path("new" + name).write_text("".join(f"{key}={value}\n" for key, value in seen.items() if "\n" not in str(value)))
os.rename("new" + name, name)
print("worker", rank)

if mode == "meet":  # Both steps of a pair run at once.
    await_file("seena.0")
    await_file("seenb.0")
elif mode == "fail":  # The last worker fails, and the others would wait for ever.
    if rank == int(env["WORLD_SIZE"]) - 1:
        sys.exit(7)
    await_file("never")
elif mode == "fail-once":  # The others wait for worker 0, as they would in a collective.
    if rank == 0 and env["TORCHELASTIC_RESTART_COUNT"] == "0":
        sys.exit(7)
    Path("again").touch() if rank == 0 else await_file("again")
elif mode == "save":  # Worker 0 saves only when told, long after the others have left.
    while not signals:
        time.sleep(0.05)
    if rank == 0:
        await_file("go")
    Path(f"saved.{rank}").write_text(str(len(signals)))
    sys.exit(85)
elif mode == "leave":  # Worker 1 has saved, and is on its way out when the signal comes.
    if rank == 1:
        time.sleep(1)
        signal.signal(signal.SIGUSR2, signal.SIG_DFL)
    Path(f"ready.{rank}").touch()
    while rank == 0 and not signals:
        time.sleep(0.05)
    if rank == 0:
        time.sleep(1)
        Path("go").touch()
    await_file("go")
    sys.exit(85)
elif mode == "clean-up":
    signal.signal(signal.SIGTERM, lambda *_: signals.append(True))
    Path(f"listening.{rank}").touch()
    while not signals:
        time.sleep(0.05)
    time.sleep(2)
    Path(f"cleaned.{rank}").touch()
