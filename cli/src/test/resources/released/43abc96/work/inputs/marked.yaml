queue: MARK-queue
env: {WORD: MARK-variable}
command: [printenv, WORD]
