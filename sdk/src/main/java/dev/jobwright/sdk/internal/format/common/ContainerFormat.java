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
      "A folder on the node's own disk, under which images are kept.";

  public static final Codec<ContainerSpec> CONTAINER =
      Mapping.of(() -> ContainerSpec.builder("localhost/none"), ContainerSpec.Builder::build)
          .required(
              "image",
              "The image: a name in a registry, or a path.",
              IMAGE,
              ContainerSpec::image,
              ContainerSpec.Builder::image)
          .key(
              "engine",
              "What runs it.",
              ENGINE,
              ContainerSpec::engine,
              ContainerSpec.Builder::engine)
          .defaulted(
              "scope",
              "How much of the job it holds.",
              Codecs.choice(ContainerSpec.Scope.class),
              ContainerSpec::scope,
              ContainerSpec.Builder::scope)
          .each(
              "mounts",
              "What it sees of the node, each as SOURCE[:TARGET][:ro] or as a mapping.",
              Codecs.oneOrMore(MountFormat.MOUNT),
              ContainerSpec::mounts,
              ContainerSpec.Builder::mount)
          .key(
              "workdir",
              "The working directory inside.",
              Codecs.WORD,
              ContainerSpec::workdir,
              ContainerSpec.Builder::workdir)
          .entries(
              "env",
              "Variables that are set only inside.",
              Codecs.variables(Codecs.WORD),
              ContainerSpec::env,
              ContainerSpec.Builder::env)
          .each(
              "passEnv",
              "Variables that are passed in if they are set; NAME* is a prefix.",
              Codecs.NAMES,
              ContainerSpec::passEnv,
              (container, name) -> container.passEnv(name))
          .key(
              "network",
              "The network: host, none, or a name that the engine knows.",
              Codecs.TEXT,
              ContainerSpec::network,
              ContainerSpec.Builder::network)
          .key(
              "ipc",
              "The namespace of shared memory.",
              NAMESPACE,
              ContainerSpec::ipc,
              ContainerSpec.Builder::ipc)
          .key(
              "pid",
              "The namespace of process ids.",
              NAMESPACE,
              ContainerSpec::pid,
              ContainerSpec.Builder::pid)
          .key(
              "uts",
              "The namespace of the host name.",
              NAMESPACE,
              ContainerSpec::uts,
              ContainerSpec.Builder::uts)
          .key(
              "user",
              "Who the program is inside.",
              Codecs.choice(ContainerSpec.User.class),
              ContainerSpec::user,
              ContainerSpec.Builder::user)
          .each(
              "devices",
              "Device files or CDI names, beyond the job's GPUs.",
              Codecs.oneOrMore(Codecs.TEXT),
              ContainerSpec::devices,
              ContainerSpec.Builder::device)
          .defaulted(
              "privileged",
              "Whether it gets every device and capability.",
              Codecs.FLAG,
              ContainerSpec::privileged,
              ContainerSpec.Builder::privileged)
          .key(
              "shmSize",
              "The size of its /dev/shm, such as 8G; by default as large as the node's.",
              ResourcesFormat.SIZE,
              ContainerSpec::shmSize,
              ContainerSpec.Builder::shmSize)
          .key(
              "entrypoint",
              "The program that takes the command, in place of the image's; \"\" for none.",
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
              "Further options for the engine.",
              CommandFormat.WORDS,
              ContainerSpec::options,
              ContainerSpec.Builder::option)
          .shorthand("image");

  /** {@code tool} makes a new value, so it must be the first key. */
  public static final Codec<Debugger> DEBUGGER =
      Mapping.from(Debugger.of(Debugger.Tool.GDB))
          .required(
              "tool",
              "The debugger or profiler.",
              Codecs.choice(Debugger.Tool.class),
              Debugger::tool,
              (debugger, tool) -> Debugger.of(tool))
          .defaulted(
              "commands",
              "What a gdb does first; in a batch job, all that it does.",
              Codecs.oneOrMore(Codecs.RAW),
              Debugger::commands,
              (debugger, all) -> debugger.withCommands(all.toArray(String[]::new)))
          .key(
              "report",
              "The file for Forge's report. It makes the run offline.",
              Codecs.WORD,
              Debugger::report,
              Debugger::withReport)
          .key(
              "offline",
              "Whether Forge writes a report instead of connecting to the user's client.",
              Codecs.FLAG,
              debugger ->
                  Optional.of(true)
                      .filter(yes -> debugger.offline() && debugger.report().isEmpty()),
              ContainerFormat::offline)
          .key(
              "module",
              "The module that provides Forge.",
              Codecs.TEXT,
              Debugger::module,
              Debugger::withModule)
          .defaulted(
              "options",
              "Further options for the tool.",
              CommandFormat.WORDS,
              Debugger::options,
              Debugger::withOptions)
          .shorthand("tool");

  private static final Codec<ContainerSite> CONTAINER_SITE =
      Mapping.of(ContainerSite::builder, ContainerSite.Builder::build)
          .key(
              "engine",
              "The engine for containers that name none.",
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
              "The site's own copies of images, by the name that jobs give them.",
              Codecs.table(IMAGE),
              ContainerSite::images,
              ContainerSite.Builder::image)
          .key(
              "warning",
              "What each job is warned of whose container names no engine.",
              Codecs.TEXT,
              ContainerSite::warning,
              ContainerSite.Builder::warning);

  private static final Codec<ForgeSite> FORGE_SITE =
      Mapping.of(ForgeSite::builder, ForgeSite.Builder::build)
          .key(
              "module",
              "The module that provides ddt and map.",
              Codecs.TEXT,
              ForgeSite::module,
              ForgeSite.Builder::module)
          .key(
              "directory",
              "The folder of the installation.",
              Codecs.TEXT,
              ForgeSite::directory,
              ForgeSite.Builder::directory)
          .key(
              "host",
              "The login node that the remote client connects to.",
              Codecs.TEXT,
              ForgeSite::host,
              ForgeSite.Builder::host);

  private ContainerFormat() {}

  public static Mapping<Site, Site.Builder> siteKeys(Mapping<Site, Site.Builder> site) {
    return site.key(
            "containers",
            "How the site runs containers.",
            CONTAINER_SITE,
            value -> value.extension(ContainerSite.class),
            Site.Builder::with)
        .key(
            "forge",
            "The site's installation of Linaro Forge.",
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
