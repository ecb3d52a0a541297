def script = new File(basedir, 'target/jobwright/shell/greet.sh')
assert [script.path].execute().text == 'it\'s "here" from greet\nstep\n'

def log = new File(basedir, 'build.log').text
assert !log.contains('No file reads the parameter')
assert log.contains('sbatch.ftl: warning') && log.contains('did you mean slurm.ftl?')

// The second build's job loses its step in the template.
assert log.contains('shell.ftl: error') && log.contains('silent.yaml)')
