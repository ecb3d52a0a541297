shell: echo "MARK-in-${PWD##*/}"
