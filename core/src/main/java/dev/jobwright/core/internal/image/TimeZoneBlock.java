package dev.jobwright.core.internal.image;

import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Spelling;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** See {@link BuildingBlock#timeZone}. */
public record TimeZoneBlock(String zone) implements RootBlock {
  public TimeZoneBlock {
    Set<String> known = ZoneId.getAvailableZoneIds();
    if (!known.contains(zone)) {
      throw Require.invalid(
          "timeZone",
          Report.quote(zone) + " is not a time zone",
          Spelling.nearest(zone, new TreeSet<>(known))
              .map(near -> "did you mean " + near + "?")
              .orElse("write it as Europe/Paris or UTC"));
    }
  }

  @Override
  public Packages needs() {
    return Packages.of("tzdata");
  }

  @Override
  public List<ImageStep> steps(ImageContext image) {
    return List.of(Instruction.env("TZ", zone), link());
  }

  @Override
  public List<ImageStep> runtimeSteps(ImageContext image) {
    return List.of(needs(), link());
  }

  /** ls fails if the base lacks this zone; a dangling link would silently mean UTC. */
  private Instruction link() {
    String file = "/usr/share/zoneinfo/" + zone;
    return Instruction.run(
        "ls " + file, "ln -snf " + file + " /etc/localtime", "echo " + zone + " >/etc/timezone");
  }
}
