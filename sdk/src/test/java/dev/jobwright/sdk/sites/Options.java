package dev.jobwright.sdk.sites;

import static java.util.Map.entry;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads options into facts, so that two spellings of one request are equal. */
final class Options {
  private static final Map<String, String> SLURM =
      Map.ofEntries(
          entry("-A", "account"),
          entry("-C", "constraint"),
          entry("-J", "job-name"),
          entry("-N", "nodes"),
          entry("-c", "cpus-per-task"),
          entry("-n", "ntasks"),
          entry("-o", "output"),
          entry("-p", "partition"),
          entry("-q", "qos"),
          entry("-t", "time"));
  private static final Map<String, String> OTHERS = Map.of("-d", "depth", "-np", "n");

  private Options() {}

  /** Each fact is NAME=VALUE, or a flag's name. */
  static Set<String> facts(String line, boolean slurm) {
    Set<String> facts = new TreeSet<>();
    for (String option : line.strip().split("\\s+(?=-)", -1)) {
      List<String> parts = List.of(option.split(option.startsWith("--") ? "[= ]" : " ", 2));
      String name =
          (slurm ? SLURM : OTHERS).getOrDefault(parts.get(0), parts.get(0).replaceAll("^-+", ""));
      if (parts.size() > 1) {
        facts.addAll(facts(name, parts.get(1)));
      } else if (!name.isEmpty()) {
        facts.add(name);
      }
    }
    return facts;
  }

  private static List<String> facts(String name, String value) {
    return switch (name) {
      case "l" -> facts(value.replaceAll("=.*", ""), value.replaceFirst("^.*?=", ""));
      case "select" -> List.of(("chunks=" + value).split(":", -1));
      case "time", "walltime", "h_rt" -> List.of(name + "=" + seconds(value));
      case "gres" -> List.of("gpus-per-node=" + (value + ":1").split(":", -1)[1]);
      case "cpu-bind" -> List.of(name + "=" + masks(value));
      default -> List.of(name + "=" + value);
    };
  }

  /** Of [DAYS-]HOURS:MINUTES:SECONDS. */
  private static long seconds(String time) {
    List<Long> parts =
        Stream.of((time.contains("-") ? time : "0-" + time).split("[-:]", -1))
            .map(Long::valueOf)
            .toList();
    return ((parts.get(0) * 24 + parts.get(1)) * 60 + parts.get(2)) * 60 + parts.get(3);
  }

  private static String masks(String binding) {
    return !binding.startsWith("mask_cpu:")
        ? binding
        : Stream.of(binding.replaceAll("mask_cpu:|0x", "").split(",", -1))
            .map(mask -> new BigInteger(mask, 16).toString(16))
            .collect(Collectors.joining(",", "mask_cpu:", ""));
  }
}
