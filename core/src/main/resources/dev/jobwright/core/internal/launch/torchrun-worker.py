# What torchrun starts as each worker: see torchrun-agent.sh. It is Python because the agent ignores
# the warning signal, and a shell can neither trap nor reset a signal that it finds ignored.
# This header is not emitted.

import fcntl, os, re, signal, socket, subprocess, sys, time

folder, env = os.path.dirname(__file__), os.environ
peer, warning, target, continue_on = sys.argv[1:]
warning = getattr(signal, "SIG" + warning, None)
agent, received = os.getppid(), {}

def note(name, text=""):
    with open(f"{folder}/{name}", "a") as file:
        print(text, file=file)

def warnings():
    return os.path.getsize(f"{folder}/warned") if os.path.exists(f"{folder}/warned") else 0

def on_signal(number, frame):
    received[number] = time.monotonic()
    if number != warning:
        note("stopping")

def survives_warning(pid):
    try:
        with open(f"/proc/{pid}/status", "rb") as file:
            masks = re.findall(rb"Sig(?:Cgt|Ign):\s*(\w+)", file.read())
    except OSError:
        return False
    return any(int(mask, 16) >> warning - 1 & 1 for mask in masks)

def interface_to(host):  # By the route, since a node's own name may stand for its loopback.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((host, 9))  # Sends nothing.
        for _, name in socket.if_nameindex():
            try:
                address = fcntl.ioctl(probe, 0x8915, name.encode().ljust(256, b"\0"))[20:24]  # SIOCGIFADDR
            except OSError:
                continue
            if socket.inet_ntoa(address) == probe.getsockname()[0] and name != "lo":
                return name

try:
    interface = peer and interface_to(peer)
except OSError:
    interface = None
if interface:
    env.setdefault("GLOO_SOCKET_IFNAME", interface)
    if not any(name.startswith("ib") for _, name in socket.if_nameindex()) and "NCCL_CONF_FILE" not in env:
        if not any(os.path.exists(os.path.expanduser(path)) for path in ("/etc/nccl.conf", "~/.nccl.conf")):
            env.setdefault("NCCL_SOCKET_IFNAME", interface)

values = dict(env, python=sys.executable)
with open(f"{folder}/command", "rb") as file:
    words = os.fsdecode(file.read()).split("\0")[:-1]
words = [re.sub(r"\{jobwright\.worker\.(\w+)\}", lambda found: values.get(found[1], ""), word) for word in words]

for number in {signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, warning} - {None}:
    signal.signal(number, on_signal)
seen, status, listened = warnings(), None, False
if seen:  # Too late to begin.
    status = int(continue_on or 128 + warning)
else:
    try:
        program = subprocess.Popen(words)
    except OSError as error:
        print(f"{words[0]}: {error.strerror}", file=sys.stderr)
        status = 127 if isinstance(error, FileNotFoundError) else 126
while status is None:
    try:
        status = program.wait(0.2)
    except subprocess.TimeoutExpired:
        due = warnings() > seen
        time.sleep(0.2 if due else 0)  # If this process gets the signal too, so has the program.
        listens = warning and survives_warning(program.pid)
        listened = listened or listens
        # Python drops its handlers as it exits, and a worker may do so on another's earlier warning.
        if due and (listens or not listened):
            seen = warnings()
            if time.monotonic() - received.get(warning, float("-inf")) > 2:
                received[warning] = time.monotonic()
                os.killpg(0, warning) if target == "group" else program.send_signal(warning)
        if os.getppid() != agent:  # It was killed, and nothing else knows this session.
            os.killpg(0, signal.SIGKILL)

code = status if status >= 0 else 128 - status
warned = seen or warning in received
if code and (str(code) == continue_on if continue_on else warned and status > 0):
    note("saved", code)
    sys.exit()  # Or torchrun would end the workers that are still saving.
if code and env["TORCHELASTIC_RESTART_COUNT"] == env["TORCHELASTIC_MAX_RESTARTS"]:
    note("failed", code)
if status < 0:
    print(f"Worker {env['RANK']}: {signal.strsignal(-status)}", file=sys.stderr)
sys.exit(code)
