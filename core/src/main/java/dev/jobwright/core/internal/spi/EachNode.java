package dev.jobwright.core.internal.spi;

import dev.jobwright.core.internal.word.ShellFunction;
import java.util.List;

/**
 * How a script runs a command once on each of its job's nodes, for as long as the steps run. All
 * copies get the starter's standard input, and have a grace period when the job is ended.
 *
 * @param preparation lines for the job's own shell
 * @param groups together they cover the job's nodes
 */
public record EachNode(List<String> preparation, List<Group> groups, List<ShellFunction> helpers) {
  public EachNode(List<String> preparation, List<Group> groups, ShellFunction helper) {
    this(preparation, groups, List.of(helper));
  }

  /**
   * Nodes that one command reaches, as shell code.
   *
   * @param command the words to put before the program
   */
  public record Group(String count, String command) {}
}
