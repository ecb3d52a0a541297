package dev.jobwright.core.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.image.PlainInstruction.Kind;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One instruction of a Dockerfile. Those with options are {@link Run}, {@link Copy}, {@link
 * Packages} and {@link HealthCheck}. A string arrives as given, except in {@link #run}, which is
 * shell code.
 */
public sealed interface Instruction extends ImageStep
    permits PlainInstruction, Run, Copy, Packages, HealthCheck {
  /**
   * {@code RUN}: shell code, in one layer. Each command runs only if the one before it succeeded,
   * and code of several lines stops at the first that fails.
   */
  static Instruction run(String... commands) {
    return run(List.of(commands));
  }

  /** {@code RUN}: as {@link #run(String...)}. */
  static Instruction run(List<String> commands) {
    return PlainInstruction.of(Kind.RUN, Words.texts(commands));
  }

  /** {@code RUN} of a program and its arguments, with no shell. */
  static Instruction exec(String... command) {
    return PlainInstruction.of(Kind.EXEC, Words.texts(command));
  }

  /** {@code ENV}: a variable for later steps and for containers. */
  static Instruction env(String name, String value) {
    Objects.requireNonNull(name, "name");
    return env(name, Word.text(value));
  }

  /** {@code ENV}, with a value that reads other variables. */
  static Instruction env(String name, Word value) {
    Objects.requireNonNull(name, "name");
    Objects.requireNonNull(value, "value");
    return PlainInstruction.of(Kind.ENV, Map.of(name, value));
  }

  /** {@code ARG}: a build argument of this stage, with no default. */
  static Instruction arg(String name) {
    return PlainInstruction.of(Kind.ARG, Words.texts(name));
  }

  /** {@code ARG}: a build argument of this stage. */
  static Instruction arg(String name, String defaultValue) {
    Objects.requireNonNull(name, "name");
    return arg(name, Word.text(defaultValue));
  }

  /** {@code ARG}, with a default that reads other variables. */
  static Instruction arg(String name, Word defaultValue) {
    Objects.requireNonNull(name, "name");
    Objects.requireNonNull(defaultValue, "defaultValue");
    return PlainInstruction.of(Kind.ARG, Map.of(name, defaultValue));
  }

  /** {@code LABEL}. */
  static Instruction label(String key, String value) {
    Objects.requireNonNull(key, "key");
    return label(key, Word.text(value));
  }

  /** {@code LABEL}, with a value that reads variables. */
  static Instruction label(String key, Word value) {
    Objects.requireNonNull(key, "key");
    Objects.requireNonNull(value, "value");
    return PlainInstruction.of(Kind.LABEL, Map.of(key, value));
  }

  /** {@code WORKDIR}: where later steps and containers start. It is made if it is missing. */
  static Instruction workdir(String directory) {
    return workdir(Word.text(directory));
  }

  /** {@code WORKDIR}, with a name that reads variables. */
  static Instruction workdir(Word directory) {
    Objects.requireNonNull(directory, "directory");
    return PlainInstruction.of(Kind.WORKDIR, List.of(directory));
  }

  /** {@code USER}: who runs later steps and containers, as {@code name} or {@code uid:gid}. */
  static Instruction user(String user) {
    return user(Word.text(user));
  }

  /** {@code USER}, with a name that reads variables. */
  static Instruction user(Word user) {
    Objects.requireNonNull(user, "user");
    return PlainInstruction.of(Kind.USER, List.of(user));
  }

  /**
   * {@code ENTRYPOINT}: what a container's command is passed to. With no arguments, it removes the
   * base image's.
   */
  static Instruction entrypoint(String... command) {
    return PlainInstruction.of(Kind.ENTRYPOINT, Words.texts(command));
  }

  /**
   * {@code CMD}: the command of a container that is given none. With no arguments, it removes the
   * base image's.
   */
  static Instruction cmd(String... command) {
    return PlainInstruction.of(Kind.CMD, Words.texts(command));
  }

  /** {@code EXPOSE}: ports, such as {@code 8888}, {@code 53/udp} or {@code 7000-7010}. */
  static Instruction expose(String... ports) {
    return PlainInstruction.of(Kind.EXPOSE, Words.texts(ports));
  }

  /** {@code VOLUME}: directories that containers keep outside the image. */
  static Instruction volume(String... directories) {
    return PlainInstruction.of(Kind.VOLUME, Words.texts(directories));
  }

  /** {@code STOPSIGNAL}: the signal that stops a container, such as {@code SIGINT}. */
  static Instruction stopSignal(String signal) {
    return PlainInstruction.of(Kind.STOP_SIGNAL, Words.texts(signal));
  }

  /**
   * {@code SHELL}: what runs the code of later {@link #run} steps, such as {@code "/bin/bash",
   * "-c"}. It takes effect even where the builder would ignore it, as Podman does by default.
   */
  static Instruction runShell(String... shell) {
    return PlainInstruction.of(Kind.RUN_SHELL, Words.texts(shell));
  }

  /** A comment. */
  static Instruction comment(String text) {
    return PlainInstruction.of(Kind.COMMENT, Words.texts(text));
  }
}
