package dev.jobwright.sdk.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.Condor;
import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.ContainerStyle;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.testsupport.CondorPool;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** An image that HTCondor fetches for a job whose wrapper starts the container. */
class UrlImageIT {
  private final TestBed bed = TestBed.open();
  private final CondorPool pool = new CondorPool(bed);

  /** Apptainer's part is played by a script, since only the files are in question. */
  @Test
  void aProgramTravelsWithIt() throws IOException {
    bed.write("small.sif", "the image\n");
    bed.write("hello", "#!/bin/sh\necho hello\n");
    bed.write(
        "apptainer",
        """
        #!/bin/sh -e
        until [ "$1" = ./small.sif ]; do shift; done
        cat "$1"; shift; exec "$@"
        """);
    CondorOptions elsewhere =
        CondorOptions.builder()
            .attribute("WantOwnFileSystem", ClassAdExpr.of(true))
            .require(ClassAdExpr.target("FileSystemDomain").isEqualTo(ClassAdExpr.text("amd.test")))
            .containerStyle(ContainerStyle.WRAPPER)
            .build();
    JobSpec job =
        JobSpec.builder("url")
            .stdout("url.out")
            .container(ContainerSpec.builder("file://" + bed.directory() + "/small.sif").build())
            .step(Step.of("./hello"))
            .env("PATH", bed.directory() + ":/usr/bin:/bin")
            .with(elsewhere)
            .build();

    String cluster =
        pool.submit(Condor.create().batch(job).writeTo(bed.directory()).getFileName().toString());

    assertThat(pool.ended(cluster, "ExitCode")).containsOnly("0");
    assertThat(bed.read("url.out")).isEqualTo("the image\nhello\n");
  }
}
