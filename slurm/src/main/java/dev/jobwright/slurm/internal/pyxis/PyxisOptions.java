package dev.jobwright.slurm.internal.pyxis;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerCall;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options that Pyxis adds to srun, from a container's fields. */
record PyxisOptions(StepContainer container) {
  private static final String MOUNTS = "--container-mounts=";

  List<Word> words() {
    ContainerCall call = container.call();
    checkIgnored(call);
    checkNative(call);
    List<Word> words = new ArrayList<>();
    words.add(option("image", EnrootImage.of(call)));
    words.add(StepContainer.RUN_TIME_OPTIONS);
    call.workdir().ifPresent(directory -> words.add(option("workdir", directory)));
    if (container.startsInTaskDirectory()) {
      words.add(Words.shell("--container-workdir=\"$PWD\""));
    }
    // Each site has its own defaults for these.
    if (call.spec().user().equals(Optional.of(ContainerSpec.User.ROOT))) {
      words.add(Word.text("--container-remap-root"));
    } else {
      addOff("remap-root", words);
    }
    addOff("mount-home", words);
    addOff("entrypoint", words);
    if (!call.hasOption("--container-writable", "--container-readonly")) {
      words.add(Word.text("--container-writable"));
    }
    unshared(call).ifPresent(names -> words.add(option("unshare", Word.text(names))));
    call.options().stream().filter(option -> !isMounts(option)).forEach(words::add);
    words.forEach(word -> TaskValues.refuse(word, call.field(), container));
    return words;
  }

  /** Slurm sends the nodes only the last of these options, so they are joined with the others. */
  List<Word> nativeMounts() {
    return container.call().options().stream().filter(PyxisOptions::isMounts).toList();
  }

  private static boolean isMounts(Word option) {
    return Words.leadingText(option).startsWith(MOUNTS);
  }

  private Word option(String name, Word value) {
    return Word.text("--container-" + name + "=").append(value);
  }

  private void addOff(String name, List<Word> words) {
    if (!container.call().hasOption("--container-" + name, "--no-container-" + name)) {
      words.add(Word.text("--no-container-" + name));
    }
  }

  private static Optional<String> unshared(ContainerCall call) {
    ContainerSpec spec = call.spec();
    Optional<ContainerSpec.Namespace> own = Optional.of(ContainerSpec.Namespace.PRIVATE);
    String network = spec.network().orElse("host");
    if (!network.matches("host|none")) {
      call.report()
          .error(
              CoreCode.UNSUPPORTED,
              call.field("network"),
              "Pyxis has no network " + Report.quote(network),
              "use host or none");
    }
    if (spec.pid().equals(own)) {
      call.report()
          .error(
              CoreCode.UNSUPPORTED,
              call.field("pid"),
              "Pyxis always shares the node's process ids",
              "remove it, or name another engine");
    }
    Map<String, Boolean> asked = new LinkedHashMap<>();
    asked.put("network", network.equals("none"));
    asked.put("ipc", spec.ipc().equals(own));
    asked.put("uts", spec.uts().equals(own));
    asked.values().removeIf(unshared -> !unshared);
    asked.keySet().forEach(name -> call.forbidOption(name, "--container-unshare"));
    return Optional.of(String.join(",", asked.keySet()).replace("network", "net"))
        .filter(names -> !names.isEmpty());
  }

  private void checkNative(ContainerCall call) {
    ContainerSpec spec = call.spec();
    call.forbidOption("image", "--container-image");
    spec.workdir().ifPresent(any -> call.forbidOption("workdir", "--container-workdir"));
    spec.entrypoint().ifPresent(any -> call.forbidOption("entrypoint", "--container-entrypoint"));
    spec.user()
        .ifPresent(
            any ->
                call.forbidOption("user", "--container-remap-root", "--no-container-remap-root"));
    container.ranks().refuseOption("the node's namespaces", "uts"::equals, "--container-unshare");
    for (int i = 0; i < spec.options().size(); i++) {
      String option = Words.leadingText(spec.options().get(i));
      if (!option.matches("(?s)--(no-)?container-.*|--environment=.*")
          || option.equals("--container-mounts")) {
        call.report()
            .error(
                CoreCode.UNSUPPORTED,
                call.field("options[" + i + "]"),
                Report.quote(spec.options().get(i)) + " is no whole option of Pyxis",
                "write each as --container-NAME=VALUE; srun's own go in \"launcherOptions\"");
      }
    }
    StepContext step = container.step();
    if (container.isLaunched()
        && step.step().launcherOptions().stream()
            .anyMatch(word -> Words.leadingText(word).matches("(?s)--(no-)?container-.*"))) {
      call.report()
          .error(
              CoreCode.CONFLICT,
              step.field("launcherOptions"),
              "the step's container sets the options of Pyxis, and would overrule these",
              "move them to the container's keys or its \"options\"");
    }
  }

  private static void checkIgnored(ContainerCall call) {
    ContainerSpec spec = call.spec();
    if (spec.shmSize().isPresent()) {
      call.report()
          .note(
              CoreCode.IGNORED,
              call.field("shmSize"),
              "Pyxis cannot set the size of /dev/shm",
              "leave shmSize out; it is usually half of the node's memory");
    }
    if (spec.privileged()) {
      call.report()
          .warning(
              CoreCode.IGNORED,
              call.field("privileged"),
              "Pyxis gives no rights beyond the user's",
              "remove it; list devices in \"devices\", and \"user: root\" makes the program root"
                  + " inside");
    }
    if (call.storage().isPresent()) {
      call.report()
          .warning(
              CoreCode.IGNORED,
              call.field("storage"),
              "Pyxis keeps images where the site's enroot.conf says, whatever a job sets",
              "remove it");
    }
  }
}
