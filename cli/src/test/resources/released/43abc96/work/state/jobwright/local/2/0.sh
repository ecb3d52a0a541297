#!/bin/bash

set -eo pipefail

(
  echo MARK-before; echo MARK-why >&2; exit 3
)
