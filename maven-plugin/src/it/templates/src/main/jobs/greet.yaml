command: echo step
