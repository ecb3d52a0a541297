#!/bin/bash

set -eo pipefail

echo MARK-started; sleep 30
