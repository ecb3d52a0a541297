package dev.jobwright.core.internal.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user's login set-up may do, behind a stand-in for ssh that has a home of its own. */
class LoginTest {
  /** Prints its input and a variable of the login, and fails under any option of a profile. */
  private static final Call PROBE =
      Call.of(
              "probe",
              """
              cd . && echo one >made && echo two >made && false
              echo $unset none*
              tr '\\0' ' '; echo "$SITE"
              """)
          .withInput(List.of("a", "b"));

  private static final String ANSWER = "none*\na b north\n";
  private static final String LOGIN = "cd \"$HOME\" && exec bash -c \"${@: -1}\"";

  @TempDir Path home;
  private Transport host;

  @BeforeEach
  void connect() throws IOException {
    Processes.assumeInstalled("bash");
    Processes.assumeInstalled("timeout");
    ssh(LOGIN);
    profile("");
    host =
        Transport.here()
            .through(List.of("env", "HOME=" + home, "PATH=" + home + ":" + System.getenv("PATH")))
            .overSsh("login", List.of());
  }

  private void ssh(String code) throws IOException {
    Path ssh = Files.writeString(home.resolve("ssh"), "#!/bin/bash\necho >>~/logins\n" + code);
    assertThat(ssh.toFile().setExecutable(true)).isTrue();
  }

  private void profile(String code) throws IOException {
    Files.writeString(home.resolve(".bash_profile"), "export SITE=north\n" + code + "\n");
  }

  private long logins() {
    return Processes.read(home.resolve("logins")).lines().count();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cd() { builtin cd \"$@\" && ls; }",
        "echo() { :; }; tr() { exit 9; }; export -f echo tr",
        "shopt -s expand_aliases; alias echo=false",
        "set -euo noclobber; shopt -s failglob; export SHELLOPTS BASHOPTS",
        "set -xv",
        "read -p 'Accept? ' answer",
        "cat >/dev/null",
        "echo 42; printf 'no line break'; echo quota >&2",
        "exec >>~/log 2>&1",
        "cd /; export CDPATH=/ IFS=: TMOUT=1",
        "echo 'set -C' >~/rc; export BASH_ENV=~/rc",
        "trap 'echo bye' EXIT",
        "exec sh"
      })
  void aProfileGivesItsVariablesAndNothingElse(String code) throws IOException {
    profile(code);

    assertThat(host.run(PROBE)).isEqualTo(new Reply("probe on login", 0, ANSWER, ""));
    assertThat(home.resolve("made")).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"exit", "exit 1", "exec true"})
  void aProfileThatEndsTheLoginIsNamedAndNothingRuns(String code) throws IOException {
    profile(code);

    Reply reply = host.run(PROBE);

    assertThat(reply.isPermanentFailure()).isTrue();
    assertThat(reply.complaint()).contains("~/.bash_profile");
    assertThat(home.resolve("made")).doesNotExist();
  }

  @Test
  void aFunctionThatAProfileExportsStillReachesPrograms() throws IOException {
    profile("module() { echo loaded; }; export -f module");

    assertThat(host.exec("bash", "-c", "module").orThrow()).isEqualTo("loaded\n");
  }

  @Test
  void aProfileThatHangsIsNamed() throws IOException {
    profile("sleep 600");

    assertThat(host.withTimeout(Duration.ofSeconds(3)).run(PROBE).complaint())
        .contains("~/.bash_profile");
  }

  @Test
  void anotherShellThatTakesTheConnectionRunsNothingOfOurs() throws IOException {
    ssh("cd \"$HOME\" && exec sh");

    assertThat(host.run(PROBE).complaint()).contains("~/.bashrc");
    assertThat(home.resolve("made")).doesNotExist();
  }

  @Test
  void noArgumentHoldsADoubleQuoteOrALineBreak() throws IOException {
    ssh("[[ $* != *[$'\"\\n']* ]] && " + LOGIN);

    assertThat(host.run(PROBE).orThrow()).isEqualTo(ANSWER);
  }

  @Test
  void aConnectionThatWasNotMadeIsTriedAgain() throws IOException {
    ssh(
        "(($(wc -l <~/logins) > 2)) || { echo 'kex_exchange_identification: read: Connection reset"
            + " by peer' >&2; exit 255; }\n"
            + LOGIN);

    assertThat(host.run(PROBE).orThrow()).isEqualTo(ANSWER);
    assertThat(logins()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"'ada@login: Permission denied (publickey).', false", "'Broken pipe', true"})
  void aRefusedLoginOrABrokenConnectionIsNotRepeated(String error, boolean retryable)
      throws IOException {
    ssh("echo '" + error + "' >&2; exit 255");

    assertThat(host.run(PROBE).failure())
        .hasMessageContaining(error)
        .matches(failure -> failure.isRetryable() == retryable);
    assertThat(logins()).isOne();
  }

  @Test
  void theFunctionsAndOptionsOfThisProcessDoNotReachOurCode() {
    List<String> exported =
        List.of("env", "SITE=north", "SHELLOPTS=noclobber:errexit", "BASH_FUNC_cd%%=() { ls; }");

    assertThat(Transport.here().through(exported).in(home.toString()).run(PROBE).orThrow())
        .isEqualTo(ANSWER);
  }
}
