package dev.jobwright.slurm.internal.pyxis;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerCall;
import dev.jobwright.core.internal.container.ContainerGpus;
import dev.jobwright.core.internal.container.SharedPaths;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines that collect a container's mounts and devices, in the job's shell. */
record PyxisMounts(StepContainer container) {
  /** Pyxis splits at the first two, and writes a path between double quotes into a shell script. */
  private static final Pattern UNMOUNTABLE = Pattern.compile("[,:\"$`]");

  Command around(Command inner) {
    check();
    boolean startsHere = container.startsInTaskDirectory();
    List<Mount> more = new ArrayList<>(devices());
    if (startsHere) {
      more.add(Mount.of(SharedPaths.CURRENT_DIRECTORY));
    }
    List<String> lines = new ArrayList<>(container.mountCalls(more, inner));
    List<ShellFunction> helpers = new ArrayList<>(List.of(StepContainer.BIND_PATH));
    List<String> shared = new ArrayList<>(SharedPaths.files(container));
    if (startsHere && container.startsInStepDirectory()) {
      shared.add(0, SharedPaths.existing(SharedPaths.JOB_DIRECTORY));
    }
    if (!shared.isEmpty()) {
      lines.addAll(shared);
      helpers.add(SharedPaths.FUNCTION);
    }
    if (!container.spec().env().containsKey("TMPDIR")) {
      lines.add(Functions.BIND_TMPDIR);
    }
    addGpus(lines, helpers);
    lines.add(Functions.JOIN_MOUNTS.call(new PyxisOptions(container).nativeMounts()));
    helpers.add(Functions.JOIN_MOUNTS);
    return inner.plusSetup(lines).plusHelpers(helpers);
  }

  private void addGpus(List<String> lines, List<ShellFunction> helpers) {
    if (container.gpus().request().isEmpty()) {
      return;
    }
    Optional<ShellFunction> known =
        container
            .gpus()
            .vendor()
            .map(
                vendor ->
                    vendor == GpuRequest.Vendor.AMD
                        ? Functions.MOUNT_AMD_GPUS
                        : Functions.ENABLE_NVIDIA_HOOK);
    lines.add(known.map(ShellFunction::name).orElse(Functions.DETECT_GPUS));
    helpers.addAll(
        known
            .map(List::of)
            .orElse(
                List.of(
                    ContainerGpus.ARE_AMD,
                    Functions.MOUNT_AMD_GPUS,
                    Functions.ENABLE_NVIDIA_HOOK)));
  }

  /** A site may have Enroot leave out all but a few devices. */
  private List<Mount> devices() {
    ContainerCall call = container.call();
    List<Mount> mounts = new ArrayList<>();
    for (String device : call.spec().devices()) {
      if (device.matches("/dev/[^:]+")) {
        checkPath(call.field("devices"), call.text("devices", device));
        mounts.add(Mount.of(Word.text(device)));
      } else {
        call.report()
            .error(
                CoreCode.UNSUPPORTED,
                call.field("devices"),
                "Pyxis mounts files of /dev under their own names, and takes no CDI names",
                "give a path below /dev, or ask for the job's \"gpus\"");
      }
    }
    return mounts;
  }

  private void check() {
    ContainerCall call = container.call();
    List<Mount> mounts = call.mounts();
    for (int i = 0; i < mounts.size(); i++) {
      String field = call.field("mounts[" + i + "]");
      Word both = mounts.get(i).source().append(" ").append(mounts.get(i).target());
      checkPath(field, both);
      TaskValues.refuse(both, field, container);
    }
    StepContext step = container.step();
    if (container.startsInTaskDirectory()) {
      step.job().workdir().ifPresent(path -> checkPath("workdir", path));
      step.step().workdir().ifPresent(path -> checkPath(step.field("workdir"), path));
    }
  }

  private void checkPath(String field, Word path) {
    for (WordPart part : Words.parts(path)) {
      Matcher found = UNMOUNTABLE.matcher(part.value());
      if (part.kind() == WordPart.Kind.TEXT && found.find()) {
        container
            .call()
            .report()
            .error(
                CoreCode.CANNOT_ENCODE,
                field,
                "Pyxis cannot mount a path with " + Report.quote(found.group()) + " in it",
                "rename it, or mount a symbolic link to it");
        return;
      }
    }
  }
}
