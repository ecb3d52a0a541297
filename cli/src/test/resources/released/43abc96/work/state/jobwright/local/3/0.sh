#!/bin/bash

set -eo pipefail

export INDEX="${JOBWRIGHT_ARRAY_INDEX?}"

(
  echo "MARK-task-$INDEX"; ((INDEX != 2))
)
