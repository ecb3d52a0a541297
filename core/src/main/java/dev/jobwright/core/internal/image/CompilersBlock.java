package dev.jobwright.core.internal.image;

import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Language;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.internal.report.Require;
import java.util.List;

/** See {@link BuildingBlock#compilers}. */
public record CompilersBlock(List<Language> languages) implements BuildingBlock {
  static final Packages FORTRAN =
      Packages.of().with(PackageManager.APT, "gfortran").with(PackageManager.DNF, "gcc-gfortran");

  public CompilersBlock {
    if (languages.isEmpty()) {
      throw Require.invalid("compilers", "no language is named", "choose from c, c++ and fortran");
    }
    languages = List.copyOf(languages);
  }

  @Override
  public Packages needs() {
    // The other compilers link through gcc.
    Packages tools =
        languages.contains(Language.CXX)
            ? Scripts.compilers()
            : Packages.of("gcc", "make").with(PackageManager.APT, "libc6-dev");
    return languages.contains(Language.FORTRAN) ? Scripts.union(tools, FORTRAN) : tools;
  }

  @Override
  public List<ImageStep> steps(ImageContext image) {
    return List.of();
  }
}
