package app;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.slurm.SlurmOptions;

/** Prints a Slurm script. */
public final class App {
  private App() {}

  public static void main(String[] args) {
    JobSpec job =
        JobSpec.builder("app")
            .step(Step.of("echo", "it's here"))
            .with(SlurmOptions.builder().option("comment", "an example").build())
            .build();
    System.out.print(Slurm.create().render(job).main().text());
  }
}
