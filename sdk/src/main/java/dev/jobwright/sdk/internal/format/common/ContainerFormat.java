package dev.jobwright.sdk.internal.format.common;

import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Debugger;
import dev.jobwright.core.ForgeSite;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.util.Optional;

/** The keys that concern containers and debuggers. */
public final class ContainerFormat {
  private static final Codec<ContainerSpec.Engine> ENGINE =
      Codecs.choice(ContainerSpec.Engine.class);
  private static final Codec<ContainerSpec.Namespace> NAMESPACE =
      Codecs.choice(ContainerSpec.Namespace.class);
  private static final Codec<ImageReference> IMAGE =
      Codecs.WORD.map(ImageReference::of, ImageReference::word);
  private static final String STORAGE =
      "Keep pulled images in this directory on the node's local disk.";

  public static final Codec<ContainerSpec> CONTAINER =
      Mapping.of(() -> ContainerSpec.builder("localhost/none"), ContainerSpec.Builder::build)
          .required(
              "image",
              "Run this image: a name in a registry, or the path of an image file or"
                  + " directory.",
              IMAGE,
              ContainerSpec::image,
              ContainerSpec.Builder::image)
          .key(
              "engine",
              "Use this engine. The default is the site's, or else Podman for a name and"
                  + " Apptainer for a `.sif` file or directory.",
              ENGINE,
              ContainerSpec::engine,
              ContainerSpec.Builder::engine)
          .defaulted(
              "scope",
              "Start one container per task (`rank`), per step, or for the whole job. The"
                  + " default is `rank`.",
              Codecs.choice(ContainerSpec.Scope.class),
              ContainerSpec::scope,
              ContainerSpec.Builder::scope)
          .each(
              "mounts",
              "Mount these paths, each written as `SOURCE[:TARGET][:ro]` or as a mapping.",
              Codecs.oneOrMore(MountFormat.MOUNT),
              ContainerSpec::mounts,
              ContainerSpec.Builder::mount)
          .key(
              "workdir",
              "Start in this absolute path inside the container. By default the step's"
                  + " directory is mounted and used.",
              Codecs.WORD,
              ContainerSpec::workdir,
              ContainerSpec.Builder::workdir)
          .entries(
              "env",
              "Set these variables inside the container only.",
              Codecs.variables(Codecs.WORD),
              ContainerSpec::env,
              ContainerSpec.Builder::env)
          .each(
              "passEnv",
              "Pass these variables into the container if they are set. `NCCL_*` matches a"
                  + " prefix.",
              Codecs.NAMES,
              ContainerSpec::passEnv,
              (container, name) -> container.passEnv(name))
          .key(
              "network",
              "Use this network: `host`, `none`, or a name that the engine knows.",
              Codecs.TEXT,
              ContainerSpec::network,
              ContainerSpec.Builder::network)
          .key(
              "ipc",
              "Share the host's IPC namespace, which holds shared memory, or use a private"
                  + " one.",
              NAMESPACE,
              ContainerSpec::ipc,
              ContainerSpec.Builder::ipc)
          .key(
              "pid",
              "Share the host's process ID namespace, or use a private one.",
              NAMESPACE,
              ContainerSpec::pid,
              ContainerSpec.Builder::pid)
          .key(
              "uts",
              "Share the host's host name, or use a private one.",
              NAMESPACE,
              ContainerSpec::uts,
              ContainerSpec.Builder::uts)
          .key(
              "user",
              "Run as yourself or as root inside the container. The default depends on the"
                  + " engine.",
              Codecs.choice(ContainerSpec.User.class),
              ContainerSpec::user,
              ContainerSpec.Builder::user)
          .each(
              "devices",
              "Add these device files or CDI names. The job's GPUs are added without this"
                  + " key.",
              Codecs.oneOrMore(Codecs.TEXT),
              ContainerSpec::devices,
              ContainerSpec.Builder::device)
          .defaulted(
              "privileged",
              "Give the container every device and capability.",
              Codecs.FLAG,
              ContainerSpec::privileged,
              ContainerSpec.Builder::privileged)
          .key(
              "shmSize",
              "Set the size of `/dev/shm`, such as `8G`. The default is as large as the"
                  + " node's.",
              ResourcesFormat.SIZE,
              ContainerSpec::shmSize,
              ContainerSpec.Builder::shmSize)
          .key(
              "entrypoint",
              "Replace the image's entrypoint with this program. `\"\"` removes it.",
              Codecs.TEXT,
              ContainerSpec::entrypoint,
              ContainerSpec.Builder::entrypoint)
          .key(
              "storage",
              STORAGE,
              Codecs.WORD,
              ContainerSpec::storage,
              ContainerSpec.Builder::storage)
          .each(
              "options",
              "Pass these extra options to the engine.",
              CommandFormat.WORDS,
              ContainerSpec::options,
              ContainerSpec.Builder::option)
          .shorthand("image");

  /** {@code tool} makes a new value, so it must be the first key. */
  public static final Codec<Debugger> DEBUGGER =
      Mapping.from(Debugger.of(Debugger.Tool.GDB))
          .required(
              "tool",
              "Use this debugger or profiler.",
              Codecs.choice(Debugger.Tool.class),
              Debugger::tool,
              (debugger, tool) -> Debugger.of(tool))
          .defaulted(
              "commands",
              "Run these gdb commands first. In a batch job the default is `run` and a"
                  + " backtrace.",
              Codecs.oneOrMore(Codecs.RAW),
              Debugger::commands,
              (debugger, all) -> debugger.withCommands(all.toArray(String[]::new)))
          .key(
              "report",
              "Write Forge's report to this file. This implies `offline`.",
              Codecs.WORD,
              Debugger::report,
              Debugger::withReport)
          .key(
              "offline",
              "Make Forge write a report instead of connecting to your client.",
              Codecs.FLAG,
              debugger ->
                  Optional.of(true)
                      .filter(yes -> debugger.offline() && debugger.report().isEmpty()),
              ContainerFormat::offline)
          .key(
              "module",
              "Load Forge from this module. The default is the site's `forge.module`.",
              Codecs.TEXT,
              Debugger::module,
              Debugger::withModule)
          .defaulted(
              "options",
              "Pass these extra options to the tool.",
              CommandFormat.WORDS,
              Debugger::options,
              Debugger::withOptions)
          .shorthand("tool");

  private static final Codec<ContainerSite> CONTAINER_SITE =
      Mapping.of(ContainerSite::builder, ContainerSite.Builder::build)
          .key(
              "engine",
              "Containers that name no engine use this one.",
              ENGINE,
              ContainerSite::engine,
              ContainerSite.Builder::engine)
          .key(
              "storage",
              STORAGE,
              Codecs.WORD,
              ContainerSite::storage,
              ContainerSite.Builder::storage)
          .entries(
              "images",
              "Each image name, written as jobs write it, is replaced by the site's own copy.",
              Codecs.table(IMAGE),
              ContainerSite::images,
              ContainerSite.Builder::image)
          .key(
              "warning",
              "Jobwright shows this warning for each job whose container names no engine.",
              Codecs.TEXT,
              ContainerSite::warning,
              ContainerSite.Builder::warning);

  private static final Codec<ForgeSite> FORGE_SITE =
      Mapping.of(ForgeSite::builder, ForgeSite.Builder::build)
          .key(
              "module",
              "This module provides `ddt` and `map`.",
              Codecs.TEXT,
              ForgeSite::module,
              ForgeSite.Builder::module)
          .key(
              "directory",
              "Forge is installed in this directory.",
              Codecs.TEXT,
              ForgeSite::directory,
              ForgeSite.Builder::directory)
          .key(
              "host",
              "Forge's remote client connects to this login node.",
              Codecs.TEXT,
              ForgeSite::host,
              ForgeSite.Builder::host);

  private ContainerFormat() {}

  public static Mapping<Site, Site.Builder> siteKeys(Mapping<Site, Site.Builder> site) {
    return site.key(
            "containers",
            "These settings say how the site runs containers.",
            CONTAINER_SITE,
            value -> value.extension(ContainerSite.class),
            Site.Builder::with)
        .key(
            "forge",
            "These settings say where Linaro Forge is installed.",
            FORGE_SITE,
            value -> value.extension(ForgeSite.class),
            Site.Builder::with);
  }

  private static Debugger offline(Debugger debugger, boolean offline) {
    if (!offline && debugger.report().isPresent()) {
      throw Require.refusal(
          CoreCode.CONFLICT, "", "only an offline run writes a report", "keep one of the two");
    }
    return offline ? debugger.asOffline() : debugger;
  }
}
