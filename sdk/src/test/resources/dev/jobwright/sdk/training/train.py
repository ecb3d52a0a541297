"""Stands in for examples/training/train.py: the same lines and statuses, with no PyTorch."""

import os
import signal
import sys
import time
from pathlib import Path

warned = []
signal.signal(signal.SIGUSR2, lambda *_: warned.append(True))
steps, rank, workers = int(sys.argv[2]), int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
saved = Path("checkpoint.pt")
first = step = int(saved.read_text()) if saved.exists() else 0

Path(f"ready.{first}.{rank}").touch()
while len(list(Path().glob(f"ready.{first}.*"))) < workers:
    time.sleep(0.05)
if rank == 0:
    print(f"{workers} workers start at step {step}")
# The first two attempts do a third each and wait for the signal, so that no clock matters.
step = min(steps, first + steps // 3 + 1)
while step < steps and not warned:
    time.sleep(0.05)
if rank == 0:
    saved.write_text(str(step))
    print(f"saved at step {step}" if step < steps else f"finished at step {step}: y = 3.000 x + 1.000")
sys.exit(85 if step < steps else 0)
