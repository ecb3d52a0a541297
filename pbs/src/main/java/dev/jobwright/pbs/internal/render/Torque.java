package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;

/** Torque has the commands of PBS, and another dialect. */
final class Torque {
  private Torque() {}

  static void refuse(String field, String spelling, String remedy, Report report) {
    report.error(
        CoreCode.UNSUPPORTED,
        field,
        spelling + " is Torque's spelling, and only PBS Professional and OpenPBS are supported",
        remedy);
  }
}
