package dev.jobwright.sdk.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.testsupport.TestBed;
import org.junit.jupiter.api.Test;

/** Engines drop a carriage return before a line feed, also from a value that a reference brings. */
class WindowsLineEndsIT {
  @Test
  void apptainerGetsTheValueByAnotherWay() {
    TestBed bed = TestBed.open();
    String script = Bash.create().script(job("/opt/images/busybox")).main().text();

    assertThat(bed.run(bed.write("job.sh", script).toString()).succeeded())
        .isEqualTo("a\r\nb|a\r\nb!|a\r\nb|c\r\nd|");
  }

  @Test
  void podmanRefusesItInTheContainersEnv() {
    assertThat(Bash.create().check(job("localhost/busybox")))
        .filteredOn(Diagnostic::isError)
        .map(Diagnostic::field)
        .containsExactly("container.env.INSIDE");
  }

  private static JobSpec job(String image) {
    String yaml =
        """
        rows: [{text: "a\\r\\nb"}]
        env: {ROW: "${row.text}", DERIVED: "${ROW}!", TEXT: "c\\r\\nd"}
        container: {image: IMAGE, env: {INSIDE: "${ROW}"}}
        shell: printf '%s|' "$ROW" "$DERIVED" "$INSIDE" "$TEXT"
        """;
    return SpecFiles.create().parseJob("job.yaml", yaml.replace("IMAGE", image));
  }
}
