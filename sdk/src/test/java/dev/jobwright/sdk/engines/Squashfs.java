package dev.jobwright.sdk.engines;

import dev.jobwright.testsupport.TestBed;

/** Images for Pyxis. */
public final class Squashfs {
  private Squashfs() {}

  /** Makes one in the test's folder, with no bash. It sets A to E and TOKEN to "image". */
  public static String busybox(TestBed bed) {
    bed.run(
            "bash",
            "-ec",
            """
            mkdir -p root/{etc,root} && cp -a /opt/images/busybox/bin root/
            { echo PATH=/bin; printf '%s=image\\n' A B C D E TOKEN; } >root/etc/environment
            mksquashfs root busybox.sqsh -quiet -no-progress -all-root && rm -r root
            """)
        .succeeded();
    return bed.directory() + "/busybox.sqsh";
  }
}
