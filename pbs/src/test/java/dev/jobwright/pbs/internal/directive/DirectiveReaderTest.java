package dev.jobwright.pbs.internal.directive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.AwkwardText;
import org.junit.jupiter.api.Test;

class DirectiveReaderTest {
  @Test
  void optionsAreReadAsQsubReadsThem() {
    DirectiveReader read =
        DirectiveReader.read(
            """
            #!/bin/bash
            : a comment for qsub
              #PBS -hVNfirst -l walltime=1:00,"a='x,y'" \\
            -W depend=afterok:1,afterany:2,umask=027
            #PBS -N 'sec'\\ "ond" -l walltime=2:00 #note
            #PBS -q "open
            date
            #PBS -q late
            """);

    assertThat(read.effective().values())
        .extracting(option -> option.line() + " " + option.name() + "=" + option.value())
        .containsExactly(
            "3 h=",
            "3 V=",
            "5 N=sec ond",
            "3 l walltime=1:00",
            "3 l a=x,y",
            "3 W depend=afterok:1,afterany:2",
            "3 W umask=027",
            "5 =#note");
    assertThat(read.brokenLines()).containsExactly(6);
    assertThat(read.firstCommand()).isEqualTo(7);
    assertThat(read.lateLines()).containsExactly(8);
  }

  @Test
  void whatIsWrittenIsReadBack() {
    assertThat(AwkwardText.SAMPLES)
        .filteredOn(text -> !text.contains("\n"))
        .allSatisfy(
            text ->
                assertThat(
                        DirectiveReader.read("#PBS -A " + DirectiveQuoting.word(text) + "\n#PBS -h")
                            .options())
                    .extracting(ParsedOption::value)
                    .containsExactly(text, ""));
  }
}
