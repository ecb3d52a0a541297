package dev.jobwright.gridengine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.TestBed;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A script and its imported, rendered form mean the same to Grid Engine. */
class GridEngineImportIT {
  private final TestBed bed = TestBed.open().needing("qconf");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-l h_rt=1:30:00 -l mem_free=2G,gpu=1 -pe smp 4",
        "-l h_rt=90 -pe mpi* 8 -q all.q@amd1,short.q -P myteam -A lab",
        "-t 3-9:3 -tc 2 -m be -M a@b.test -r y -p -10 # -N not this",
        "-t 7 -soft -l gpu_type=v100 -hard -l exclusive -ac a=b -notify",
        "-l h_rt=::30 -l h_vmem=1g\ntrue\n#$ -l h_vmem=2g -N late"
      })
  void askForTheSame(String header) {
    String original = "#!/bin/bash\n#$ -N same -cwd\n#$ " + header + "\ntrue\n";

    assertThat(request(rendered(original))).hasSizeGreaterThan(3).isEqualTo(request(original));
  }

  @Test
  void leaveTheSameLogs() {
    String original =
        """
        #$ -S /bin/bash -cwd -t 2-4:2 -o WHO.$TASK_ID.out -e WHO.$TASK_ID.err
        echo "task $SGE_TASK_ID of ${SGE_TASK_LAST} in $PWD"
        echo "$NSLOTS" >&2
        """;
    bed.write("old.sh", original.replace("WHO", "old"));
    bed.write("new.sh", rendered(original.replace("WHO", "new")));

    bed.run("sh", "-c", "qsub -sync y old.sh & qsub -sync y new.sh && wait $!").succeeded();

    for (String who : List.of("old", "new")) {
      assertThat(bed.read(who + ".4.out")).isEqualTo("task 4 of 4 in " + bed.directory() + "\n");
      assertThat(bed.read(who + ".2.err")).isEqualTo("1\n");
    }
  }

  private static String rendered(String script) {
    return GridEngine.create()
        .render(GridEngineImporter.create().parse("old.sh", script).job())
        .main()
        .text();
  }

  /**
   * What qsub would submit, less the shell, logs and notices, which a rendered script sees to
   * itself.
   */
  private List<String> request(String script) {
    return bed.run(script, List.of("qsub", "-verify"))
        .succeeded()
        .replace(script, "")
        .lines()
        .filter(
            line ->
                !line.matches(
                    "(script_|submission_time|env_list|shell_list|notify|merge|std|verify:|warning:).*"))
        .flatMap(line -> Stream.of(line.split("[,\\s]+", -1)))
        .map(word -> word.replace("h_rt=90", "h_rt=0:01:30"))
        .sorted()
        .toList();
  }
}
