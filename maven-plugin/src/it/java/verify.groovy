def seen = ["$basedir/app/target/jobwright/shell/greet.sh"].execute().text.readLines()
assert seen[0] == 'it\'s here from the library'

// The library's own dependencies are there, and those for tests or that are provided are not.
assert seen[1].contains('jobwright-core') && seen[1].contains('freemarker')
assert !seen[1].contains('jobwright-podman') && !seen[1].contains('jobwright-condor')

assert new File(basedir, 'plain/target/jobwright/shell/a.sh').exists()
