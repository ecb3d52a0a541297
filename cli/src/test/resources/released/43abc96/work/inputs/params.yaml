command: [echo, "${params.first}", "${params.second}"]
