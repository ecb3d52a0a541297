# shellcheck shell=bash
# Which tests run on the smaller beds.

# Those that need nothing but Slurm, and hold in every version.
slurm=SlurmContractIT,SlurmOverSshContractIT,AwkwardTextIT,BatchJobsIT,EndsAndRestartsIT,HouseLayoutIT
slurm+=,InteractiveIT,NewerOptionsIT,RecordedOptionsIT,StepResourcesIT
condor=CondorContractIT,CondorOverSshContractIT,DagIT,GpuIT,SubmitFileIT,TextIT,TransferIT
# HTCondor 25 takes only one queue statement.
condor+=',!SubmitFileIT#nativeStatements*'

# on SUITE TESTS: a failure does not keep the other suites from running.
on() {
  TESTBED_SUITE=$1 "${here:?}/testbed" test -pl sdk -am -Dit.test="$2" || failed+=" $1"
}

run_versions() {
  failed=
  if [[ $1 == sample ]]; then
    # A time limit takes Slurm over a minute.
    local quick='SlurmContractIT,NewerOptionsIT,!*ContractIT#stopsAJobAtItsTimeLimit'
    on bullseye "$quick,AwkwardTextIT"
    on forky "$quick,CondorContractIT,DockerIT"
  else
    # Its Lmod, 6.6, loses the blank in a path.
    on bullseye "$slurm,!BatchJobsIT#anLmod*"
    on bookworm "$slurm,PodmanIT"
    on forky "$slurm,FollowingIT,$condor,DockerIT,ContainerVariablesIT,DockerImageTextIT,DockerImageMountsIT"
  fi
  [[ -z $failed ]] || { echo "testbed: tests failed on$failed" >&2; exit 1; }
}

# Docker is only on the newest bed, so that one is up beside the main one.
run_engines() {
  if ! TESTBED_SUITE=forky "${here:?}/testbed" run true 2>/dev/null; then
    trap 'TESTBED_SUITE=forky "$here/testbed" down' EXIT
    TESTBED_SUITE=forky "$here/testbed" up
  fi
  "$here/testbed" test -pl cli -am -Dit.test=ThreeEnginesIT -Djobwright.slow=true
}
