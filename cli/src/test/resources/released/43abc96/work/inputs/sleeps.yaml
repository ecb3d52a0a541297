shell: echo MARK-started; sleep 30
