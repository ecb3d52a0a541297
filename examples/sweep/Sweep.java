import dev.jobwright.core.*;
import dev.jobwright.slurm.SlurmScheduler;
import java.time.Duration;
import java.util.List;

/** Runs Pi for two sizes and ten seeds. Compile both, and run this class on a login node. */
public class Sweep {
  public static void main(String[] args) throws Exception {
    JobSpec job =
        JobSpec.builder("pi")
            .memory(Memory.ofMebibytes(512))
            .rows(
                Rows.product(
                    Rows.of("points", List.of(1_000, 1_000_000)), Rows.range("seed", 1, 10)))
            .step(Step.java(Pi.class).args(Word.row("points"), Word.row("seed")).build())
            .build();
    var sweep = SlurmScheduler.create().submit(job);
    System.out.println(sweep.await(Duration.ofHours(1)).state());
    System.out.print(sweep.stdout());
  }
}
