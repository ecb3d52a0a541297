#!/bin/bash

set -eo pipefail

echo MARK-first
