package dev.jobwright.core.internal.transfer;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.CommandResult;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.TransferListener;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The public calls of a host, behind a stand-in for ssh that has a home of its own. */
class TransferTest {
  private static final String LOGIN = "(cd \"$HOME\" && exec bash -c \"${@: -1}\")";

  @TempDir Path root;
  private Path home;
  private Path here;
  private Path there;
  private Transport host;

  @BeforeEach
  void connect() throws IOException {
    Processes.assumeInstalled("timeout");
    home = root.resolve("users/me");
    here = Files.createDirectory(root.resolve("here"));
    there = Files.createDirectories(home.resolve("work"));
    ssh(LOGIN);
    Trees.write(home.resolve(".bash_profile"), "echo welcome; PATH=~/bin:$PATH");
    host =
        Transport.here()
            .through(List.of("env", "HOME=" + home, "PATH=" + root + ":" + System.getenv("PATH")))
            .overSsh("login", List.of())
            .in("work");
  }

  private void ssh(String code) throws IOException {
    Trees.program(root.resolve("ssh"), code);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFolderGoesUpAndDownAsItIs(boolean remote) throws IOException {
    Host via = remote ? host : Host.local().in(there.toString());
    Path data = here.resolve("data");
    for (String name : List.of("-rf", "a b", "it's \"$x\"", "new\nline", "back\\n", ".hid", "*")) {
      Trees.write(data.resolve(name), name);
    }
    for (int i = 0; i < 250; i++) {
      Trees.random(data.resolve("many/" + i), i * 8);
    }
    Trees.random(data.resolve("long".repeat(40)).resolve("name".repeat(50)), 200_001);
    Trees.program(data.resolve("bin/tool"), "true");
    Files.createDirectory(data.resolve("empty"));
    Files.createSymbolicLink(data.resolve("tool"), Path.of("bin/tool"));
    Files.createSymbolicLink(data.resolve("far"), Path.of("/no/" + "where".repeat(30)));
    Files.createLink(data.resolve("hard"), data.resolve("a b"));
    String name = "new/-a 'b' $c\\t\n";

    for (int time = 0; time < 2; time++) {
      Trees.write(data.resolve("many/7"), "time " + time);
      via.upload(data, name);
      via.download(name, here.resolve("back/copy"));

      assertThat(Trees.of(there.resolve(name))).isEqualTo(Trees.of(data));
      assertThat(Trees.of(here.resolve("back/copy"))).isEqualTo(Trees.of(data));
    }
    via.delete(name);
    assertThat(Trees.of(there)).containsOnlyKeys("new");
  }

  @Test
  void aPrivateFileStaysPrivateAndANamedLinkIsFollowed() throws IOException {
    Path key = Trees.write(here.resolve("key"), "secret");
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
    Files.createSymbolicLink(there.resolve("link"), home.resolve("key"));

    host.upload(Files.createSymbolicLink(here.resolve("link"), key), "~/key");
    host.download("link", here.resolve("back"));

    for (Path copy : List.of(home.resolve("key"), here.resolve("back"))) {
      assertThat(Files.isSymbolicLink(copy)).isFalse();
      assertThat(copy).hasContent("secret");
      assertThat(Files.getPosixFilePermissions(copy)).isEqualTo(Files.getPosixFilePermissions(key));
    }
  }

  @Test
  void aFolderIsMergedAlsoThroughALinkOnTheHost() throws IOException {
    Trees.write(here.resolve("data/new"), "new");
    Trees.write(root.resolve("scratch/old"), "old");
    Files.createSymbolicLink(there.resolve("data"), root.resolve("scratch"));

    host.upload(here, ".");

    assertThat(Trees.of(root.resolve("scratch"))).isEqualTo(Map.of("new", "new", "old", "old"));
  }

  @Test
  void nothingIsReplacedIfAnythingIsInTheWay() throws IOException {
    Trees.write(here.resolve("a"), "here");
    Trees.write(here.resolve("z"), "file");
    Trees.write(there.resolve("a"), "there");
    Trees.write(there.resolve("z/kept"), "kept");
    Map<String, String> near = Trees.of(here);
    Map<String, String> far = Trees.of(there);

    assertThatThrownBy(() -> host.upload(here, ".")).hasMessageContaining("z is in the way");
    assertThatThrownBy(() -> host.download(".", here)).hasMessageContaining("is in the way");
    assertThatThrownBy(() -> host.upload(here.resolve("a"), "z")).hasMessageContaining("a folder");
    assertThatThrownBy(() -> host.upload(here.resolve("a"), "b/")).hasMessageContaining("b/a");
    assertThatThrownBy(() -> host.download("a", here)).hasMessageContaining("is a folder");

    assertThat(Trees.of(here)).isEqualTo(near);
    assertThat(Trees.of(there)).isEqualTo(far);
  }

  @Test
  void aDownloadDoesNotWriteThroughALinkThatAnEarlierOneBrought() throws IOException {
    Path outside = Files.createDirectory(root.resolve("outside"));
    Files.createSymbolicLink(there.resolve("out"), outside);
    host.download(".", here);
    host.delete("out/");
    Trees.write(there.resolve("out/file"), "text");

    assertThatThrownBy(() -> host.download(".", here)).hasMessageContaining("is a link");
    assertThat(outside).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"s,z$,../../outside/file,", "s,z$,link/file,"})
  void anArchiveCannotLeaveTheDestination(String renaming) throws IOException {
    Path outside = Files.createDirectory(root.resolve("outside"));
    Files.createSymbolicLink(there.resolve("link"), outside);
    Trees.write(there.resolve("z"), "text");
    Trees.program(
        home.resolve("bin/tar"),
        "command -p tar --sort=name --transform '" + renaming + "' \"$@\"");

    assertThatThrownBy(() -> host.download(".", here)).hasMessageContaining(here.toString());
    assertThat(outside).isEmptyDirectory();
    assertThat(here).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "stdbuf -o0 head -c 300000 | LOGIN",
        "stdbuf -o0 tr '\\376' '\\375' | LOGIN",
        // As a full disk does, this limit makes a write fail.
        "trap '' XFSZ; ulimit -f 200; LOGIN"
      })
  void aBrokenUploadLeavesTheOldContent(String connection) throws IOException {
    Path big = Trees.random(here.resolve("big"), 2_000_000);
    Trees.write(there.resolve("big"), "old");
    ssh(connection.replace("LOGIN", LOGIN));

    assertThatThrownBy(() -> host.upload(big, "big"))
        .isInstanceOfSatisfying(
            SchedulerException.class, e -> assertThat(e.isRetryable()).isTrue());
    assertThat(Trees.of(there)).containsExactly(entry("big", "old"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"head -c 300000", "tr '\\376' '\\375'"})
  void aBrokenDownloadLeavesTheOldContent(String filter) throws IOException {
    Trees.random(there.resolve("big"), 2_000_000);
    Path old = Trees.write(here.resolve("big"), "old");
    ssh(LOGIN + " | stdbuf -o0 " + filter);

    assertThatThrownBy(() -> host.download("big", old))
        .isInstanceOfSatisfying(
            SchedulerException.class, e -> assertThat(e.isRetryable()).isTrue());
    assertThat(Trees.of(here)).containsExactly(entry("big", "old"));
  }

  @Test
  void aProfileThatKeepsTalkingDoesNotReachTheData() throws IOException {
    Trees.write(
        home.resolve(".bash_profile"),
        "read -r answer; printf news; for i in {1..150}; do echo quota; sleep 0.01; done &");
    Path big = Trees.random(here.resolve("big"), 5_000_000);

    host.upload(big, "big");
    host.download("big", here.resolve("back"), (bytes, total) -> pause(5));

    assertThat(here.resolve("back")).hasSameBinaryContentAs(big);
  }

  @Test
  void theTimeoutEndsOnlyATransferThatStandsStill() throws IOException {
    Path big = Trees.random(here.resolve("big"), 60 * TarWriter.RECORD);
    Host brief = host.withTimeout(Duration.ofSeconds(2));

    brief.upload(big, "big", (bytes, total) -> pause(55));
    brief.download("big", here.resolve("back"), (bytes, total) -> pause(55));
    assertThat(here.resolve("back")).hasSameBinaryContentAs(big);

    Trees.program(home.resolve("bin/tar"), "echo GNU; [[ $1 == --version ]] || sleep 60");
    assertThatThrownBy(() -> brief.download("big", here.resolve("never")))
        .hasMessageContaining("ended after 2s");
  }

  @Test
  void progressRunsFromNothingToTheSizeOfTheFiles() throws IOException {
    Trees.random(here.resolve("data/a"), 300_000);
    Trees.random(here.resolve("data/b\nc"), 5);
    List<Long> seen = new ArrayList<>();
    TransferListener listener = (bytes, total) -> seen.add(total == 300_005 ? bytes : -1);

    host.upload(here.resolve("data"), "data", listener);
    assertThat(seen).isSorted().startsWith(0L).endsWith(300_005L).hasSizeGreaterThan(3);
    seen.clear();
    host.download("data", here.resolve("back"), listener);
    assertThat(seen).isSorted().startsWith(0L).endsWith(300_005L).hasSizeGreaterThan(3);
  }

  @Test
  void aListenersExceptionCancels() throws IOException {
    Path near = Trees.random(here.resolve("near"), 3_000_000);
    Trees.random(there.resolve("far"), 3_000_000);
    RuntimeException stop = new IllegalStateException();
    TransferListener listener =
        (bytes, total) -> {
          if (bytes > 500_000) {
            throw stop;
          }
        };

    assertThatThrownBy(() -> host.upload(near, "copy", listener)).isSameAs(stop);
    assertThatThrownBy(() -> host.download("far", here.resolve("copy"), listener)).isSameAs(stop);
    assertThat(Trees.of(here)).containsOnlyKeys("near");
    assertThat(Trees.of(there)).containsOnlyKeys("far");
  }

  @Test
  void anInterruptCancels() throws IOException {
    Trees.random(there.resolve("far"), 3_000_000);
    Thread caller = Thread.currentThread();
    TransferListener listener =
        (bytes, total) -> {
          if (bytes == 0) {
            caller.interrupt();
          }
          pause(200);
        };

    assertThatThrownBy(() -> host.download("far", here.resolve("copy"), listener))
        .hasMessageContaining("interrupted");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(here).isEmptyDirectory();
  }

  @Test
  void aFileThatChangesIsNotSent() throws IOException {
    Path big = Trees.random(here.resolve("big"), 500_000);
    TransferListener toucher =
        (bytes, total) -> assertThat(big.toFile().setLastModified(bytes)).isTrue();

    assertThatThrownBy(() -> host.upload(big, "big", toucher))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("changed while it was sent");
    assertThat(there).isEmptyDirectory();
  }

  @Test
  void whatIsMissingIsNamed() {
    assertThatThrownBy(() -> host.upload(here.resolve("gone"), "x"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("does not exist");
    assertThatThrownBy(() -> host.download("gone", here.resolve("new/x")))
        .hasMessage("there is no file or folder gone in work on login")
        .isInstanceOfSatisfying(
            SchedulerException.class, e -> assertThat(e.isRetryable()).isFalse());
    assertThat(here).isEmptyDirectory();
    host.delete("gone");
  }

  @Test
  void aMissingDirectoryIsNotReplacedByTheHomeDirectory() throws IOException {
    Path notes = Trees.write(home.resolve("notes"), "mine");
    Host fresh = host.in("fresh");

    fresh.delete("notes");
    assertThatThrownBy(() -> fresh.download("notes", here.resolve("x")))
        .hasMessageContaining("no ");
    assertThat(fresh.run("pwd").stdout()).endsWith("/me/fresh\n");
    assertThatThrownBy(() -> host.in("notes").run("true")).hasMessageContaining("was not started");
    assertThat(notes).exists();
  }

  @Test
  void deleteRefusesWhatHoldsTheUsersWork() throws IOException {
    // Were a guard to fail, this rm would remove nothing.
    Trees.program(home.resolve("bin/rm"), "touch ~/removed");
    Files.createSymbolicLink(there.resolve("up"), root);

    for (String path : List.of("", " ", "/", "//", "/.", "~", "~/", ".", "./", "..", "a/..")) {
      assertThatThrownBy(() -> host.delete(path), path).isInstanceOf(RefusedException.class);
    }
    for (String path : List.of("" + home, "" + root, "~/work", "../work", "up/users")) {
      assertThatThrownBy(() -> host.delete(path), path).hasMessageContaining("is or holds");
    }
    assertThat(home.resolve("removed")).doesNotExist();
    host.delete("up");
    assertThat(home.resolve("removed")).exists();
  }

  @Test
  void runGivesTheProgramsOwnOutputAndExitCode() {
    assertThat(
            host.run("sh", "-c", "printf '%s|' \"$@\"; cat; echo no >&2; exit 255", "", "$a b", ""))
        .isEqualTo(CommandResult.of(255, "$a b||", "no\n"));
    assertThat(host.run("no-such-program").exitCode()).isEqualTo(127);
    assertThatThrownBy(host::run).isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> host.withTimeout(Duration.ofSeconds(1)).run("sleep", "60"))
        .isInstanceOfSatisfying(
            SchedulerException.class, e -> assertThat(e.isRetryable()).isFalse());
  }

  @Test
  void onlyWhatDiffersCountsAsChanged() throws IOException {
    for (String name : List.of("same", "sa\\me\n", "content", "size", "mode", "gone/file")) {
      Trees.write(here.resolve(name), "text");
    }
    Files.createSymbolicLink(here.resolve("link"), Path.of("same"));
    host.upload(here, ".");
    host.delete("gone");
    Trees.write(here.resolve("content"), "next");
    Trees.write(here.resolve("size"), "longer");
    assertThat(here.resolve("mode").toFile().setExecutable(true)).isTrue();
    HostFiles files = new HostFiles(host);

    assertThat(files.changed(".", LocalTree.of(Map.of("", here), LocalTree.Links.KEEP)))
        .extracting(file -> file.member().name())
        .containsExactly("content", "gone", "gone/file", "mode", "size");
    assertThat(files.existing(List.of("gone", "same", "~/work"))).containsOnly("same", "~/work");
  }

  @Test
  void aSizeBeyondTarsOctalFieldIsReadAsWritten() throws IOException {
    for (long size : List.of((1L << 33) - 1, 1L << 33, 1L << 40)) {
      byte[] header = TarHeader.encode(TarHeader.FILE, new byte[] {'a'}, 0644, size, new byte[0]);
      Path archive = Files.write(here.resolve("a.tar"), header);

      assertThat(TarHeader.decode(header).size()).isEqualTo(size);
      assertThat(host.run("tar", "-tvf", archive.toString()).stdout()).contains(" " + size + " ");
    }
  }

  private static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
