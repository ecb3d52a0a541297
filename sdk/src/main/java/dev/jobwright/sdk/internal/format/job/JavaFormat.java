package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.JavaMain;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.sdk.internal.format.common.CommandFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys below a step's {@code java}. */
final class JavaFormat implements Codec<JavaFormat.Program> {
  /** A main class and its arguments. */
  record Program(JavaMain main, List<Word> args) {
    static Optional<Program> of(Step step) {
      List<Word> command = step.command();
      return step.javaMain().map(main -> new Program(main, command.subList(1, command.size())));
    }

    Step.Builder setIn(Step.Builder step) {
      Word[] rest = args.stream().skip(1).toArray(Word[]::new);
      return args.isEmpty() ? step.java(main) : step.java(main).args(args.get(0), rest);
    }

    private Program plusNodeEntry(Word entry) {
      return with(main.withNodeClassPath(Copies.plus(main.nodeClassPath(), entry)));
    }

    private Program plusOption(Word option) {
      return with(main.withOptions(Copies.plus(main.options(), option)));
    }

    private Program with(JavaMain other) {
      return new Program(other, args);
    }
  }

  static final Codec<Program> PROGRAM = new JavaFormat();

  private static final Codec<Program> KEYS = Codec.lazy(() -> Keys.MAPPING);

  /** Made only for a file that has the key, to keep the start fast. */
  private static final class Keys {
    static final Codec<Program> MAPPING =
        Mapping.from(new Program(JavaMain.of("Main"), List.of()))
            .required(
                "main",
                "Run the `main` method of this class.",
                Codecs.TEXT,
                program -> program.main().mainClass(),
                (placeholder, name) -> placeholder.with(JavaMain.of(name)))
            .defaulted(
                "args",
                "Pass these arguments. One string is split into words as a shell would split"
                    + " it.",
                CommandFormat.WORDS,
                Program::args,
                (program, args) -> new Program(program.main(), args))
            .defaulted(
                "classPath",
                "Copy these jars, class directories and `DIR/*` entries from your machine when"
                    + " the job is submitted.",
                Codecs.oneOrMore(Codecs.TEXT),
                program -> program.main().classPath(),
                (program, entries) -> program.with(program.main().withClassPath(entries)))
            .each(
                "nodeClassPath",
                "Append these entries to the class path. They must already be on the node or in"
                    + " the image.",
                Codecs.oneOrMore(Codecs.PATH),
                program -> program.main().nodeClassPath(),
                Program::plusNodeEntry)
            .each(
                "options",
                "Pass these options to the JVM.",
                CommandFormat.WORDS,
                program -> program.main().options(),
                Program::plusOption)
            .key(
                "executable",
                "Run this `java`. The default is the one in the node's `JAVA_HOME`, or else on"
                    + " its `PATH`.",
                Codecs.PATH,
                program -> program.main().executable(),
                (program, path) -> program.with(program.main().withExecutable(path)))
            .count(
                "release",
                "Require at least this Java release. Submitting raises it to the release of the"
                    + " main class.",
                program -> program.main().release(),
                (program, release) -> program.with(program.main().withRelease(release)))
            .hint("name the class under main, and the jar under classPath", "jar", "class")
            .hint("give the job memory, which the heap follows, or put -Xmx under options", "heap")
            .shorthand("main");
  }

  private JavaFormat() {}

  /** Under a build plugin, the default class path is the project's. */
  @Override
  public Program read(Node node, Reading at) {
    Program program = KEYS.read(node, at);
    JavaMain main = program.main();
    return main.classPath().isEmpty() && main.nodeClassPath().isEmpty()
        ? at.values()
            .apply("project.runtimeClassPath")
            .filter(entries -> !entries.isEmpty())
            .map(entries -> program.with(main.withClassPath(entries)))
            .orElse(program)
        : program;
  }

  @Override
  public Node write(Program program) {
    return KEYS.write(program);
  }

  @Override
  public Map<String, Object> schema() {
    return KEYS.schema();
  }

  @Override
  public Codec<Program> actual() {
    return KEYS.actual();
  }
}
