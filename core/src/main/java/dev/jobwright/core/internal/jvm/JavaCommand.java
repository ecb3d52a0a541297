package dev.jobwright.core.internal.jvm;

import dev.jobwright.core.JavaMain;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.StagedJars;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.ranks.TaskRanks;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.NodeShare;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The command of a Java step: start-java.sh, its settings, and the JVM's own words. */
public final class JavaCommand {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> JavaCommand.class.getResourceAsStream(file));
  private static final Layout FIND_JARS = Layout.load(FILES, "find-jars.ftl");
  private static final Layout ASK_SCHEDULER = Layout.load(FILES, "ask-scheduler.ftl");
  private static final ShellFunction START_JAVA = startFunction();
  private static final String SETS_HEAP = "(?s)-(Xmx|XX:MaxHeapSize=|XX:MaxRAM).*";
  private static final Pattern HEAP = Pattern.compile("-Xmx(\\d{1,7})([mMgG])");

  private final StepContext step;
  private final JavaMain main;
  private final List<Word> settings = new ArrayList<>();
  private Command needs = Command.of(List.of());

  private JavaCommand(StepContext step, JavaMain main) {
    this.step = step;
    this.main = main;
  }

  /**
   * The command of this step.
   *
   * @param onNode moves what the settings need to the node, if the step is written inside an image
   */
  public static Command of(
      StepContext step, Launch launch, TaskRanks ranks, UnaryOperator<Command> onNode) {
    JavaMain main = step.step().javaMain().orElseThrow();
    JavaCommand java = new JavaCommand(step, main);
    java.addMemory(TaskMemory.of(step, launch));
    java.cpus(launch).ifPresent(cpus -> java.set("cpus", step.resolve(step.field("java"), cpus)));
    main.release().ifPresent(release -> java.set("release", release));
    main.executable()
        .ifPresent(path -> java.set("java", step.resolve(step.field("java.executable"), path)));
    StagedJars.of(main).ifPresentOrElse(java::addJars, java::addClassPath);
    Command command = onNode.apply(java.needs.withWords(List.copyOf(java.settings)));

    List<Word> words = new ArrayList<>(Words.texts("sh", "-c"));
    words.add(Words.shell("\"$(" + START_JAVA.name() + ")\""));
    words.add(Word.text("sh"));
    words.addAll(command.words());
    step.resolve(step.field("java.nodeClassPath"), main.nodeClassPath())
        .forEach(entry -> words.add(Word.text("entry=").append(entry)));
    words.add(Word.text("--"));
    words.addAll(ranks.resolve("java.options", main.options()));
    List<Word> given = step.step().command();
    List<Word> args = ranks.resolve("java.args", given.subList(1, given.size()));
    return command
        .withWords(Copies.plusAll(List.of(given.get(0)), args))
        .prefixed(words)
        .plusHelpers(List.of(START_JAVA));
  }

  private static ShellFunction startFunction() {
    Encoded script = new Encoded(FILES.shell("start-java.sh").strip().replace("\n", "\n    "));
    return new ShellFunction(
        "start_java",
        Layout.load(FILES, "start-java.ftl").code(Map.of("script", script), Shell.POSIX));
  }

  private void addMemory(TaskMemory memory) {
    memory.perTask().ifPresent(this::checkOwnHeap);
    // Coming later is not enough for these: any -Xmx wins over a percentage.
    if (main.options().stream().anyMatch(option -> Words.leadingText(option).matches(SETS_HEAP))) {
      return;
    }
    NodeShare told = step.platform().nodeShare();
    if (memory.mebibytes().isPresent()) {
      set("memory", memory.mebibytes().getAsLong());
    } else if (memory.wholeNode()) {
      set("memory", Word.text("all"));
    } else if (told.memory().isPresent()) {
      setFrom("memory", told.memory().get());
    } else {
      return;
    }
    if (memory.shares() > (memory.plusTasksOnNode() ? 0 : 1)) {
      set("shares", memory.shares());
    }
    told.mostTasks().filter(any -> memory.plusTasksOnNode()).ifPresent(f -> setFrom("shares", f));
  }

  private void checkOwnHeap(long mebibytes) {
    for (int i = 0; i < main.options().size(); i++) {
      Matcher heap = HEAP.matcher(main.options().get(i).toString());
      if (heap.matches()
          && Long.parseLong(heap.group(1))
                  * (heap.group(2).toLowerCase(Locale.ROOT).equals("g") ? 1024 : 1)
              >= mebibytes) {
        step.report()
            .warning(
                CoreCode.CONFLICT,
                step.field("java.options[" + i + "]"),
                heap.group() + " leaves the JVM no room of its own in a task's " + mebibytes + "M",
                "remove it, so that the heap follows the job's memory, or ask for more memory");
      }
    }
  }

  /** Empty where the JVM counts them better: on a whole node, or if tasks differ. */
  private Optional<Word> cpus(Launch launch) {
    Resources own = step.step().resources();
    Resources whole = step.job().resources();
    int threads = step.step().threads().map(set -> set.count().orElse(0)).orElse(0);
    int given = threads > 0 ? threads : own.cpusPerTask().orElse(0);
    if (given > 0) {
      return Optional.of(Word.text(Integer.toString(given)));
    }
    if (launch.launcher() != Launcher.NONE) {
      return step.platform().cpusOfTasks(step);
    }
    return Optional.of(Word.jobCpusPerTask())
        .filter(any -> !whole.exclusive() || whole.cpusPerTask().isPresent());
  }

  private void addJars(StagedJars jars) {
    Word given = step.resolve(step.field("java.classPath"), Word.text(jars.folder()));
    Optional<Word> moved = step.platform().movedInputs();
    if (moved.isEmpty()) {
      set("jars", given);
      needs = needs.plusMount(Mount.of(given).asReadOnly());
    } else {
      String variable = step.shellName("jars");
      Map<String, Object> values =
          Map.of(
              "variable",
              new Encoded(variable),
              "folder",
              jars.folder(),
              "moved",
              new Encoded(step.shell().word(moved.get())),
              "first",
              jars.names().get(0));
      set("jars", Word.env(variable));
      // It may be the job's own directory, which must stay writable.
      needs =
          needs
              .plusSetup(FIND_JARS.lines(values, step.shell()))
              .plusMount(Mount.of(Word.env(variable)));
    }
    jars.names().forEach(name -> set("jar", Word.text(name)));
  }

  /** A container sees a relative entry already, as it starts in the step's directory. */
  private void addClassPath() {
    for (Word entry : step.resolve(step.field("java.classPath"), Words.texts(main.classPath()))) {
      set("entry", entry);
      String path = Words.leadingText(entry).replaceFirst("/\\*\\z", "");
      if (path.startsWith("/")) {
        needs = needs.plusMount(Mount.of(path).asReadOnly());
      }
    }
  }

  private void setFrom(String name, ShellFunction function) {
    String variable = step.shellName(name);
    Map<String, Object> values =
        Map.of("variable", new Encoded(variable), "function", new Encoded(function.name()));
    needs =
        needs.plusSetup(ASK_SCHEDULER.lines(values, step.shell())).plusHelpers(List.of(function));
    set(name, Word.env(variable, ""));
  }

  private void set(String name, long number) {
    set(name, Word.text(Long.toString(number)));
  }

  private void set(String name, Word value) {
    settings.add(Word.text(name + "=").append(value));
  }
}
