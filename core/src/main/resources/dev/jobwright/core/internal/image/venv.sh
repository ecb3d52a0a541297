# shellcheck shell=sh
# Makes the virtual environment. It also sees what the base's Python has, even if that is an environment itself.

seen=$(python3 -c 'import site; print(*site.getsitepackages(), sep=chr(10))')
python3 -m venv /usr/local/venv
echo "$seen" >"$(echo /usr/local/venv/lib/python3*/site-packages)/base.pth"
