package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A dry run looks for a job's files, and refuses only a job that is certain to miss one. */
class DryRunTest {
  @TempDir Path directory;

  @BeforeEach
  void writeFiles() throws IOException {
    Processes.assumeInstalled("bash");
    program("there", "#!/bin/sh\n");
    program("sub/inner", "#!/bin/sh\n");
    program("windows", "#!/usr/bin/env python3\r\nprint(1)\r\n");
    Files.writeString(directory.resolve("data"), "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          command: ./gone                                        | ERROR command[0]
          command: ./data                                        | ERROR command[0]
          command: ./sub                                         | ERROR command[0]
          command: ./windows                                     | ERROR command[0]
          command: "${HOME}/no such program.x/a"                 | ERROR command[0]
          {workdir: sub, command: ./there}                       | ERROR command[0]
          {command: cat, stdin: gone}                            | ERROR stdin
          {command: cat, files: {in: [data, gone]}}              | ERROR files.in[1]
          {command: cat, stdin: "${row.f}", rows: [{f: data}, {f: gone}]} | ERROR stdin
          {command: ls, container: gone.sif}                     | ERROR container.image
          {command: ./gone, container: localhost/full}           | ERROR command[0]
          {command: ls, setup: [{source: ./gone.sh}]}            | ERROR setup[0]
          {command: ls, setup: [{venv: gone}]}                   | ERROR setup[0]
          steps: [{command: make}, {command: ./gone}]            | NOTE steps[1].command[0]
          {command: ./gone, setup: [{shell: make}]}              | NOTE command[0]
          {command: ./gone, setup: [{source: ./data}]}           | NOTE command[0]
          """)
  void namesTheFieldOfAFileThatTheJobCannotUse(String job, String expected) throws IOException {
    assertThat(missing(directory, job)).containsExactly(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{command: ./there, stdin: data, files: {in: [data, sub]}}",
        "{workdir: sub, command: ./inner}",
        "steps: [{workdir: sub, command: ./inner}]",
        "{command: /opt/gone, container: localhost/full}",
        "{command: ./gone, container: {image: localhost/full, workdir: /app}}",
        "{command: './gone-${array.index}', array: 0-1}",
        "{command: ./inner, workdir: '${row.d}', rows: [{d: sub}, {d: gone}], array: 0-0}",
        "command: on-the-path-later"
      })
  void saysNothingOfFilesThatAreThereOrCannotBeSeenFromHere(String job) throws IOException {
    assertThat(missing(directory, job)).isEmpty();
  }

  @Test
  void aParentJobMayMakeTheFile() throws IOException {
    String workflow =
        """
        kind: workflow
        jobs:
          - {name: build, command: ./gone}
          - {name: use, after: build, command: ./gone}
        """;

    assertThat(missing(directory, workflow))
        .containsExactly("ERROR jobs[0].command[0]", "NOTE jobs[1].command[0]");
  }

  @Test
  void aDirectoryThatIsNotMadeYetHoldsNothing() throws IOException {
    assertThat(missing(directory.resolve("new"), "{command: cat, stdin: pom.xml}"))
        .containsExactly("ERROR stdin");
    assertThat(directory.resolve("new")).doesNotExist();
  }

  private List<String> missing(Path submitFrom, String yaml) throws IOException {
    Path file = Files.writeString(directory.resolve("job.yaml"), yaml);
    return Submitter.to(LocalScheduler.create().via(Host.local().in(submitFrom.toString())))
        .dryRun(file)
        .stream()
        .filter(found -> found.isError() || found.code().equals("missing-file"))
        .map(found -> found.severity() + " " + found.field())
        .toList();
  }

  private void program(String name, String text) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    Files.setPosixFilePermissions(
        Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
  }
}
