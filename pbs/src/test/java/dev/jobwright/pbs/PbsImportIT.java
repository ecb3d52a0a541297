package dev.jobwright.pbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.JobSpec;
import dev.jobwright.testsupport.TestBed;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A script and its imported, rendered form give a job the same on OpenPBS. */
class PbsImportIT {
  private final TestBed bed = TestBed.open().needing("pbsnodes");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-l select=2:ncpus=4:mpiprocs=2:mem=512mb:ngpus=1 -l place=scatter,walltime=5:00",
        "-l select=1:ncpus=4:mpiprocs=2:ompthreads=2 -q short -A lab -W umask=027",
        "-l select=1:ncpus=1+1:ncpus=2:mpiprocs=2 -l walltime=100 -l walltime=200",
        "-l ncpus=3,mem=1gb -r n -v A=b"
      })
  void getTheSame(String header) {
    String original =
        """
        #!/bin/bash
        #PBS -N same -j oe -o WHO.out
        #PBS HEADER
        echo "$NCPUS $OMP_NUM_THREADS $(wc -l <"$PBS_NODEFILE") $(umask) $A"
        qstat -f "$PBS_JOBID" | grep -E 'Resource_List.(n|mem|wall|place)|queue =|Account|Rerun' | sort
        """
            .replace("HEADER", header);
    JobSpec job = PbsImporter.create().parse("old.sh", original.replace("WHO", "new")).job();
    bed.write("old.sh", original.replace("WHO", "old"));
    bed.write("new.sh", Pbs.create().render(job).main().text());

    bed.run("sh", "-c", "qsub -W block=true old.sh & qsub -W block=true new.sh && wait $!")
        .succeeded();
    TestBed.await("the log", () -> bed.run("test", "-s", "old.out").status() == 0);

    assertThat(bed.read("new.out")).contains("Resource_List.ncpus").isEqualTo(bed.read("old.out"));
  }
}
