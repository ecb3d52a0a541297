package dev.jobwright.core.image;

/** The program that installs system packages in an image. More may be added. */
public enum PackageManager {
  /** {@code apt-get}, on Debian and Ubuntu. */
  APT,
  /** {@code dnf}, on Fedora, and on Red Hat Enterprise Linux and its rebuilds. */
  DNF,
  /** {@code microdnf}, on their minimal images. It takes the packages of {@link #DNF}. */
  MICRODNF,
  /** {@code yum}, on their releases up to 7 and on Amazon Linux 2. It takes those packages too. */
  YUM
}
