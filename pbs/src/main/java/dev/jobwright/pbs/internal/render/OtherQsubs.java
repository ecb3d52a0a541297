package dev.jobwright.pbs.internal.render;

/** Keeps PBS's scripts and commands from schedulers whose commands have the same names. */
public final class OtherQsubs {
  /** Shell code that exits, and names the scheduler, on a host that has such a one. */
  public static final String REFUSE = PbsDialect.FILES.shell("refuse-other-qsubs.sh");

  private OtherQsubs() {}
}
