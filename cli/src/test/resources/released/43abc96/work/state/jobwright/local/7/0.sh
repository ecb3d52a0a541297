#!/bin/bash

set -eo pipefail

sleep 30
