scheduler: condor
