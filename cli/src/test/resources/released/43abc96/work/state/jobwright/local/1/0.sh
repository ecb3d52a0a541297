#!/bin/bash

set -eo pipefail

echo MARK-out; echo MARK-err >&2
