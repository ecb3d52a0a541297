package dev.jobwright.sdk;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.slurm.NativeOption;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real ssh and sshd, under users' configurations and under load. */
class SshIT {
  private static final JobSpec HELD =
      JobSpec.builder("held")
          .step(Step.of("true"))
          .with(SlurmOptions.builder().option(NativeOption.flag("hold")).build())
          .build();

  private final TestBed bed = TestBed.open();
  private final Transport login = BedHosts.loginNode(bed);

  private Transport configured(String lines) {
    Path config = bed.write("config", lines + "\n");
    return login.overSsh("head", List.of("-F", config.toString()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "RequestTTY force",
        "RemoteCommand tmux attach",
        "LogLevel DEBUG2",
        "PermitLocalCommand yes\nLocalCommand echo 42",
        "ExitOnForwardFailure yes\nLocalForward 127.0.0.1:22 head:22",
        "EscapeChar e"
      })
  void aConfigurationForInteractiveLoginsChangesNothing(String lines) {
    assertThat(configured(lines).exec("echo", "said").orThrow()).isEqualTo("said\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"StdinNull yes", "NoSuchKeyword yes"})
  void aConfigurationThatCannotWorkIsNamed(String line) {
    assertThat(configured(line).exec("true").failure())
        .matches(failure -> !failure.isRetryable())
        .message()
        .containsIgnoringCase(line.replace(" yes", ""));
  }

  @Test
  void manyThreadsSubmitAtOnceWithoutASharedConnection() {
    SlurmScheduler slurm = SlurmScheduler.create().via(configured("ControlPath none"));

    List<CompletableFuture<SubmittedJob>> calls =
        IntStream.range(0, 32)
            .mapToObj(
                thread ->
                    CompletableFuture.supplyAsync(
                        () -> slurm.submit(HELD), work -> new Thread(work).start()))
            .toList();
    List<JobId> ids = calls.stream().map(call -> call.join().id()).toList();
    slurm.cancel(ids);

    assertThat(ids).hasSize(32).doesNotHaveDuplicates();
  }

  @Test
  void clientsInDifferentDirectoriesShareOnePoll() throws Exception {
    bed.write(
        "ssh", "#!/bin/sh\necho >>" + bed.directory() + "/logins\nexec /usr/bin/ssh \"$@\"\n");
    String path = "PATH=" + bed.directory() + ":/usr/bin:/bin";
    Transport host =
        login
            .through(Copies.plusAll(login.prefix(), List.of("env", path)))
            .overSsh("head", List.of())
            .withPolling(Duration.ofSeconds(1), Duration.ofSeconds(1));
    List<SubmittedJob> jobs =
        IntStream.range(0, 4)
            .mapToObj(i -> host.in(bed.directory().resolve("run" + i).toString()))
            .map(directory -> SlurmScheduler.create().via(directory).submit(HELD))
            .toList();
    long before = bed.read("logins").lines().count();

    long start = System.nanoTime();
    List<? extends CompletableFuture<?>> ends = jobs.stream().map(SubmittedJob::future).toList();
    TestBed.await("some polls", () -> bed.read("logins").lines().count() >= before + 6);
    Duration taken = Duration.ofNanos(System.nanoTime() - start);
    jobs.forEach(SubmittedJob::cancel);
    for (CompletableFuture<?> end : ends) {
      end.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    // A slow machine only makes this longer. Four pollers would need one pause.
    assertThat(taken).isGreaterThanOrEqualTo(Duration.ofSeconds(4));
  }
}
