# An array with gaps.
name: chunks
resources: {memory: 256M}
stdout: chunk-${array.index}.out
array: 2,10-20:10
command: [seq, "${array.index}"]
