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
              "What is copied: one path or several.",
              WORDS,
              Copy::sources,
              (copy, sources) -> Copy.of(sources, copy.destination()))
          .required(
              "to",
              "Where to; a directory if it ends in a slash.",
              Codecs.WORD,
              Copy::destination,
              (copy, destination) -> Copy.of(copy.sources(), destination))
          .key(
              "from", "The stage or image to copy out of.", Codecs.TEXT, Copy::from, Copy::withFrom)
          .key("owner", "The owner of the copies.", Codecs.TEXT, Copy::owner, Copy::withOwner)
          .key("mode", "Their permissions, in octal.", Codecs.TEXT, Copy::mode, Copy::withMode)
          .defaulted(
              "glob", "Whether sources are patterns.", Codecs.FLAG, Copy::glob, Copy::withGlob)
          .defaulted(
              "add",
              "Whether to unpack archives and fetch URLs.",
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
              "The command; an empty list turns the base's check off.",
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
              "The time between checks.",
              SECONDS,
              HealthCheck::interval,
              HealthCheck::withInterval)
          .key(
              "timeout",
              "The time that one may take.",
              SECONDS,
              HealthCheck::timeout,
              HealthCheck::withTimeout)
          .key(
              "startPeriod",
              "The time to start.",
              SECONDS,
              HealthCheck::startPeriod,
              HealthCheck::withStartPeriod)
          .count(
              "retries",
              "How many in a row must fail.",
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
              "Shell code, never touched.",
              Codecs.oneOrMore(Codecs.RAW),
              Run::commands,
              (placeholder, code) -> Run.of(code.toArray(String[]::new)))
          .each(
              "cache",
              "Directories that the builder keeps between builds.",
              Codecs.oneOrMore(Codecs.TEXT),
              Run::caches,
              Run::withCache)
          .entries(
              "secrets",
              "The file at which each secret appears, by its id.",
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
              "Shell code, never touched; a list shares one layer, and a mapping adds mounts.",
              RUN,
              step -> Optional.of(step).filter(it -> it instanceof Run || is(Kind.RUN, it)))
          .directive(Kind.EXEC, "A program to run, with no shell.", COMMAND)
          .add(
              Kind.ENV,
              "Variables for later steps and containers.",
              assignments(Kind.ENV, Codecs.variables(Codecs.WORD)))
          .add(Kind.ARG, "Build arguments: names, or names with defaults.", ARG)
          .add(Kind.LABEL, "Labels.", assignments(Kind.LABEL, Codecs.table(Codecs.WORD)))
          .add(
              "copy",
              "Files to copy: paths with the destination last, or a mapping.",
              Copy.class,
              COPY)
          .directive(Kind.WORKDIR, "Where later steps and containers start.", Codecs.ONE_WORD)
          .directive(Kind.USER, "Who runs later steps and containers.", Codecs.ONE_WORD)
          .add(
              "entrypoint",
              "What a container's command is passed to, or set-up to run before it.",
              ENTRYPOINT,
              step ->
                  Optional.of(step)
                      .filter(it -> it instanceof EntrypointBlock || is(Kind.ENTRYPOINT, it)))
          .directive(Kind.CMD, "The command of a container that is given none.", COMMAND)
          .directive(Kind.EXPOSE, "Ports.", WORDS)
          .directive(Kind.VOLUME, "Directories that containers keep outside the image.", WORDS)
          .directive(Kind.STOP_SIGNAL, "The signal that stops a container.", Codecs.ONE_WORD)
          .directive(Kind.RUN_SHELL, "What runs the code of later run steps.", COMMAND)
          .add(
              "healthCheck",
              "A command that tells whether a container works.",
              HealthCheck.class,
              HEALTH_CHECK)
          .directive(Kind.COMMENT, "A comment.", RAW_WORD.map(List::of, words -> words.get(0)))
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
