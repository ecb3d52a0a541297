#!/bin/bash
# MARK-shebang-${target}-${jobName}
