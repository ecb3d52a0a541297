package dev.jobwright.core.internal.stage;

import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.internal.image.ImageCode;
import dev.jobwright.core.internal.image.StageContext;
import dev.jobwright.core.internal.report.Code;
import dev.jobwright.core.internal.report.Report;
import java.util.List;

/** What a block at one field learns of its stage. */
record BlockContext(StageState state, String field, Report report) implements StageContext {
  @Override
  public String base() {
    return state.base.name();
  }

  @Override
  public PackageManager packageManager() {
    return state.base.family(report);
  }

  @Override
  public boolean isMinimal() {
    return state.base.isMinimal();
  }

  @Override
  public List<BuildingBlock> earlier() {
    return state.blocks.stream().map(Placed::value).toList();
  }

  @Override
  public void warn(String message, String remedy) {
    warn(ImageCode.BUILDING_BLOCK, message, remedy);
  }

  @Override
  public void warn(Code code, String message, String remedy) {
    report.warning(code, field, message, remedy);
  }
}
