"""Fits a line on all workers. On SIGUSR2 it saves its state and exits with 85, to be continued."""

import signal

warned = False


def on_warning(number, frame):
    global warned
    warned = True


# Before the import, which takes seconds: without a handler, the signal ends the program.
signal.signal(signal.SIGUSR2, on_warning)

import argparse
import os
import sys
import time

import torch
import torch.distributed as dist

parser = argparse.ArgumentParser()
parser.add_argument("--steps", type=int, required=True)
parser.add_argument("--pause", type=float, default=0.4, help="seconds that stand for a step's work")
args = parser.parse_args()

on_gpu = torch.cuda.is_available()
device = torch.device("cuda", int(os.environ["LOCAL_RANK"])) if on_gpu else torch.device("cpu")
dist.init_process_group("nccl" if on_gpu else "gloo")
rank, workers = dist.get_rank(), dist.get_world_size()

torch.manual_seed(0)
model = torch.nn.Linear(1, 1).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.05, momentum=0.5)
step = 0
if os.path.exists("checkpoint.pt"):
    state = torch.load("checkpoint.pt", map_location=device)
    model.load_state_dict(state["model"])
    optimizer.load_state_dict(state["optimizer"])
    step = state["step"]
shared_model = torch.nn.parallel.DistributedDataParallel(model)


def report(text):
    if rank == 0:
        print(text)


def any_worker_is_warned():
    """The signal reaches each worker at its own time, and all must stop after the same step."""
    flag = torch.tensor([int(warned)], device=device)
    dist.all_reduce(flag, dist.ReduceOp.MAX)
    return bool(flag)


report(f"{workers} workers start at step {step}")
while step < args.steps and not any_worker_is_warned():
    x = torch.randn(16, 1, generator=torch.Generator().manual_seed(step * workers + rank)).to(device)
    optimizer.zero_grad()
    torch.nn.functional.mse_loss(shared_model(x), 3 * x + 1).backward()
    optimizer.step()
    step += 1
    time.sleep(args.pause)

if rank == 0:
    state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
    torch.save(state, "checkpoint.new")
    os.replace("checkpoint.new", "checkpoint.pt")  # A kill while it saves leaves the last one whole.
dist.barrier()
dist.destroy_process_group()
if step < args.steps:
    report(f"saved at step {step}")
    sys.exit(85)
report(f"finished at step {step}: y = {model.weight.item():.3f} x + {model.bias.item():.3f}")
