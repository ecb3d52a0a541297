package dev.jobwright.sdk.internal.format.image;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.HealthCheck;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Run;
import dev.jobwright.core.internal.image.EntrypointBlock;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.image.PlainInstruction.Kind;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.sdk.internal.format.common.CommandFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.FileCode;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The items of an image's {@code steps}. Each has exactly one key. */
final class ImageStepFormat {

  private static final Codec<List<Word>> WORDS = Codecs.oneOrMore(Codecs.WORD);
  private static final Codec<Word> RAW_WORD = Codecs.RAW.map(Word::text, Words::leadingText);

  /** A job's command with another remedy, since an image has no {@code shell} key. */
  private static final Codec<List<Word>> COMMAND =
      Codec.of(
          (node, at) -> {
            try {
              return CommandFormat.COMMAND.read(node, at);
            } catch (RefusedException e) {
              Diagnostic first = e.diagnostics().get(0);
              throw first.code().equals(FileCode.NEEDS_SHELL.id())
                  ? Require.refusal(
                      FileCode.NEEDS_SHELL,
                      "",
                      first.message(),
                      "start a shell, as in [sh, -c, 'code'], or quote it to pass it on as text")
                  : e;
            }
          },
          CommandFormat.COMMAND::write,
          CommandFormat.COMMAND.schema());

  private static final Codec<Copy> COPY_KEYS =
      Mapping.from(Copy.of(".", "."))
          .required(
              "source",
              "Copy these paths.",
              WORDS,
              Copy::sources,
              (copy, sources) -> Copy.of(sources, copy.destination()))
          .required(
              "to",
              "Copy to this path. It is a directory if it ends in `/`.",
              Codecs.WORD,
              Copy::destination,
              (copy, destination) -> Copy.of(copy.sources(), destination))
          .key(
              "from",
              "Copy from this stage or image. The default is the build context.",
              Codecs.TEXT,
              Copy::from,
              Copy::withFrom)
          .key("owner", "Give the copies this owner.", Codecs.TEXT, Copy::owner, Copy::withOwner)
          .key(
              "mode",
              "Give the copies these permissions, in octal.",
              Codecs.TEXT,
              Copy::mode,
              Copy::withMode)
          .defaulted(
              "glob", "Treat the sources as patterns.", Codecs.FLAG, Copy::glob, Copy::withGlob)
          .defaulted(
              "add",
              "Unpack archives and download URLs, as `ADD` does.",
              Codecs.FLAG,
              Copy::add,
              Copy::withAdd)
          .alias("sources", "source")
          .alias("destination", "to");

  private static final Codec<Copy> COPY =
      Codec.of(
          (node, at) -> either(COPY_KEYS, ImageStepFormat::copyOfPaths, node, at),
          COPY_KEYS::write,
          anyOf(COPY_KEYS, CommandFormat.WORDS));

  private static final Codec<Duration> SECONDS =
      Codecs.TEXT.map(ImageStepFormat::seconds, time -> time.toSeconds() + "s");

  private static final Codec<HealthCheck> HEALTH_CHECK =
      Mapping.from(HealthCheck.of("true"))
          .required(
              "command",
              "Run this command as the check. An empty list turns off the base image's check.",
              COMMAND.map(
                  words ->
                      PlainInstruction.checkCommand("", words).stream()
                          .map(Words::leadingText)
                          .toList(),
                  Words::texts),
              HealthCheck::command,
              (placeholder, command) -> HealthCheck.of(command.toArray(String[]::new)))
          .key(
              "interval",
              "Wait this long between checks, for example `30s`.",
              SECONDS,
              HealthCheck::interval,
              HealthCheck::withInterval)
          .key(
              "timeout",
              "Fail a check that takes longer than this.",
              SECONDS,
              HealthCheck::timeout,
              HealthCheck::withTimeout)
          .key(
              "startPeriod",
              "Give the container this long to start before failures count.",
              SECONDS,
              HealthCheck::startPeriod,
              HealthCheck::withStartPeriod)
          .count(
              "retries",
              "Mark the container unhealthy after this many failures in a row.",
              HealthCheck::retries,
              HealthCheck::withRetries)
          .shorthand("command");

  private static final Codec<PlainInstruction> ARG_NAMES = directive(Kind.ARG, WORDS);
  private static final Codec<PlainInstruction> ARG_DEFAULTS =
      assignments(Kind.ARG, Codecs.variables(Codecs.WORD));

  private static final Codec<PlainInstruction> ARG =
      Codec.of(
          (node, at) -> either(ARG_DEFAULTS, ARG_NAMES::read, node, at),
          arg -> (arg.words().isEmpty() ? ARG_DEFAULTS : ARG_NAMES).write(arg),
          anyOf(ARG_DEFAULTS, ARG_NAMES));

  private static final Codec<PlainInstruction> ENTRY_COMMAND = directive(Kind.ENTRYPOINT, COMMAND);

  private static final Codec<ImageStep> ENTRYPOINT =
      Codec.of(
          (node, at) ->
              node instanceof Node.Table
                  ? ImageBlockFormat.ENTRYPOINT.read(node, at)
                  : ENTRY_COMMAND.read(node, at),
          step ->
              step instanceof EntrypointBlock block
                  ? ImageBlockFormat.ENTRYPOINT.write(block)
                  : ENTRY_COMMAND.write((PlainInstruction) step),
          anyOf(ImageBlockFormat.ENTRYPOINT, ENTRY_COMMAND));

  private static final Codec<PlainInstruction> CODE =
      directive(Kind.RUN, Codecs.oneOrMore(RAW_WORD));

  private static final Codec<Run> MOUNTED =
      Mapping.from(Run.of("true"))
          .required(
              "code",
              "Run this shell code.",
              Codecs.oneOrMore(Codecs.RAW),
              Run::commands,
              (placeholder, code) -> Run.of(code.toArray(String[]::new)))
          .each(
              "cache",
              "Keep these directories from one build to the next, outside the image.",
              Codecs.oneOrMore(Codecs.TEXT),
              Run::caches,
              Run::withCache)
          .entries(
              "secrets",
              "Mount each build secret as a file during this step. Write `ID: PATH`.",
              Codecs.table(Codecs.TEXT),
              Run::secrets,
              Run::withSecret);

  private static final Codec<ImageStep> RUN =
      Codec.of(
          (node, at) -> node instanceof Node.Table ? MOUNTED.read(node, at) : CODE.read(node, at),
          step ->
              step instanceof Run run ? MOUNTED.write(run) : CODE.write((PlainInstruction) step),
          anyOf(MOUNTED, CODE));

  static final Codec<ImageStep> STEP =
      new Keys()
          .add(
              Kind.RUN.key(),
              "Run this shell code (`RUN`). The items of a list share one layer.",
              RUN,
              step -> Optional.of(step).filter(it -> it instanceof Run || is(Kind.RUN, it)))
          .directive(Kind.EXEC, "Run this program with these arguments, without a shell.", COMMAND)
          .add(
              Kind.ENV,
              "Set these variables for later steps and for containers (`ENV`).",
              assignments(Kind.ENV, Codecs.variables(Codecs.WORD)))
          .add(
              Kind.ARG, "Declare build arguments, as names or as names with defaults (`ARG`).", ARG)
          .add(
              Kind.LABEL,
              "Add these labels to the image (`LABEL`).",
              assignments(Kind.LABEL, Codecs.table(Codecs.WORD)))
          .add(
              "copy",
              "Copy files into the image (`COPY`). In a list, the last path is the"
                  + " destination.",
              Copy.class,
              COPY)
          .directive(
              Kind.WORKDIR,
              "Start later steps and containers in this directory (`WORKDIR`).",
              Codecs.ONE_WORD)
          .directive(
              Kind.USER, "Run later steps and containers as this user (`USER`).", Codecs.ONE_WORD)
          .add(
              "entrypoint",
              "Pass a container's command to this program (`ENTRYPOINT`). A mapping runs"
                  + " set-up before the command.",
              ENTRYPOINT,
              step ->
                  Optional.of(step)
                      .filter(it -> it instanceof EntrypointBlock || is(Kind.ENTRYPOINT, it)))
          .directive(
              Kind.CMD, "Run this command in a container that is given none (`CMD`).", COMMAND)
          .directive(Kind.EXPOSE, "Declare these ports (`EXPOSE`).", WORDS)
          .directive(Kind.VOLUME, "Declare these directories as volumes (`VOLUME`).", WORDS)
          .directive(
              Kind.STOP_SIGNAL, "Stop containers with this signal (`STOPSIGNAL`).", Codecs.ONE_WORD)
          .directive(
              Kind.RUN_SHELL,
              "Run later `run` steps with this shell, such as `[bash, -c]` (`SHELL`).",
              COMMAND)
          .add(
              "healthCheck",
              "Check with this command that a container works (`HEALTHCHECK`).",
              HealthCheck.class,
              HEALTH_CHECK)
          .directive(
              Kind.COMMENT,
              "Write this comment into the generated file.",
              RAW_WORD.map(List::of, words -> words.get(0)))
          .and(ImageBlockFormat::keys)
          .and(SourceBlockFormat::keys)
          .mapping();

  private ImageStepFormat() {}

  /** Collects the keys, of which a step has one. */
  static final class Keys {
    private final Mapping<ImageStep, ImageStep> mapping =
        Mapping.from(Instruction.comment("refused"));
    private final List<String> names = new ArrayList<>();

    <T extends ImageStep> Keys add(String name, String description, Class<T> type, Codec<T> codec) {
      return add(
          name,
          description,
          codec,
          step -> Optional.of(step).filter(type::isInstance).map(type::cast));
    }

    <T extends ImageStep> Keys add(
        String name, String description, Codec<T> codec, Function<ImageStep, Optional<T>> get) {
      names.add(name);
      mapping.key(name, description, codec, get, (placeholder, step) -> step);
      return this;
    }

    private Keys add(Kind kind, String description, Codec<PlainInstruction> codec) {
      return add(
          kind.key(),
          description,
          codec,
          step -> Optional.of(step).filter(it -> is(kind, it)).map(PlainInstruction.class::cast));
    }

    private Keys directive(Kind kind, String description, Codec<List<Word>> words) {
      return add(kind, description, ImageStepFormat.directive(kind, words));
    }

    private Keys and(UnaryOperator<Keys> more) {
      return more.apply(this);
    }

    private Codec<ImageStep> mapping() {
      // Jobs call this key "shell", so accept that too.
      return mapping.alias("shell", "run").exactlyOneOf(names.toArray(String[]::new));
    }
  }

  private static boolean is(Kind kind, ImageStep step) {
    return step instanceof PlainInstruction directive && directive.kind() == kind;
  }

  private static Codec<PlainInstruction> directive(Kind kind, Codec<List<Word>> words) {
    return words.map(given -> PlainInstruction.of(kind, given), PlainInstruction::words);
  }

  private static Codec<PlainInstruction> assignments(Kind kind, Codec<Map<String, Word>> values) {
    return values.map(given -> PlainInstruction.of(kind, given), PlainInstruction::values);
  }

  private static <T> T either(
      Codec<T> mapping, BiFunction<Node, Reading, T> other, Node node, Reading at) {
    return node instanceof Node.Table ? mapping.read(node, at) : other.apply(node, at);
  }

  private static Map<String, Object> anyOf(Codec<?> one, Codec<?> other) {
    return Map.of("anyOf", List.of(one.schema(), other.schema()));
  }

  private static Copy copyOfPaths(Node node, Reading at) {
    List<Word> paths = CommandFormat.WORDS.read(node, at);
    if (paths.size() < 2) {
      throw Require.refusal(
          CoreCode.MISSING_VALUE, "", "the destination is missing", "write [SOURCE, DESTINATION]");
    }
    return Copy.of(paths.subList(0, paths.size() - 1), paths.get(paths.size() - 1));
  }

  private static Duration seconds(String text) {
    return TimeLimit.parse(text)
        .duration()
        .orElseThrow(() -> Require.invalid("", "the time must have an end", "write it as 30s"));
  }
}
