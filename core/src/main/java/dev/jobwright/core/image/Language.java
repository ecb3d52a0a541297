package dev.jobwright.core.image;

/** A language that {@link BuildingBlock#compilers} installs a compiler for. More may be added. */
public enum Language {
  /** C, with {@code gcc}. */
  C,
  /** C++, with {@code g++}. */
  CXX,
  /** Fortran, with {@code gfortran}. */
  FORTRAN
}
