package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.internal.site.NodeRequirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One item of a list of generic resources or licences: {@code name[:type][:count]}.
 *
 * @param name with its type, if it has one
 */
public record GresItem(String name, long count) {
  private static final Pattern ITEM =
      Pattern.compile("(?i)(?:gres[/:])?(.+?)(?:[:*](\\d{1,18})([kmgtp])?)?");
  private static final Pattern REMARK = Pattern.compile("\\([^)]*\\)|:no_consume");

  /** Reads what a job asks for, or what {@code scontrol} shows of a node. */
  public static List<GresItem> list(String text) {
    List<GresItem> items = new ArrayList<>();
    for (String written : REMARK.matcher(text).replaceAll("").split("[,;]", -1)) {
      Matcher item = ITEM.matcher(written);
      if (item.matches() && !written.equalsIgnoreCase("none")) {
        long number = item.group(2) == null ? 1 : Long.parseLong(item.group(2));
        int unit =
            item.group(3) == null ? 0 : "kmgtp".indexOf(item.group(3).toLowerCase(Locale.ROOT)) + 1;
        int shift = 10 * unit;
        items.add(
            new GresItem(
                item.group(1), Math.min(number, NodeRequirement.UNLIMITED >> shift) << shift));
      }
    }
    return items;
  }

  public boolean isGpu() {
    return name.equals("gpu") || name.startsWith("gpu:");
  }

  /** How much of this resource each node of the group has. With no type named, all types count. */
  public long on(NodeGroup group) {
    if (isGpu()) {
      return group.gpus().stream()
          .filter(gpus -> gpus.model().map(model -> covers("gpu:" + model)).orElse(true))
          .mapToLong(gpus -> gpus.count().orElse(Integer.MAX_VALUE))
          .sum();
    }
    return group.gres().entrySet().stream()
        .filter(has -> covers(has.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  private boolean covers(String other) {
    return other.equals(name) || other.startsWith(name + ":");
  }
}
