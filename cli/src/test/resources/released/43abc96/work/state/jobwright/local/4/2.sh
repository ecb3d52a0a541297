#!/bin/bash

set -eo pipefail

(
  exit 4
)
