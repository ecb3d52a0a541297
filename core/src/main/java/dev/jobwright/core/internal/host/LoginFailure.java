package dev.jobwright.core.internal.host;

import java.util.regex.Pattern;

/**
 * Explains an ssh call in which our code was never seen to start.
 *
 * @param exitStatus that of ssh; negative if it was killed
 * @param inProfile whether the login shell had been started
 * @param hasAnswered whether the host has answered before, so that its name and set-up are right
 */
record LoginFailure(
    String command, int exitStatus, String errors, boolean inProfile, boolean hasAnswered) {
  private static final int SSH_FAILED = 255;

  /** Repeating these cannot help, and failed logins may get an account locked. */
  private static final Pattern REFUSED =
      Pattern.compile(
          "Permission denied \\(|Too many authentication failures|Host key verification failed"
              + "|(?i:bad configuration option|bad owner or permissions)|Can't open user config"
              + "|no matching .* found|usage: ssh");

  private static final Pattern UNKNOWN_HOST =
      Pattern.compile("Could not resolve hostname (?!.*Temporary failure)");

  /** What ssh says when it fails before it has sent the command. */
  private static final Pattern NOT_CONNECTED =
      Pattern.compile(
          "ssh: connect to host|Could not resolve hostname|_exchange_identification"
              + "|banner exchange|Connection (closed|reset) by \\S+ port");

  Reply reply() {
    if (exitStatus == SSH_FAILED && !inProfile) {
      boolean blocked =
          REFUSED.matcher(errors).find() || (!hasAnswered && UNKNOWN_HOST.matcher(errors).find());
      int unblocked = NOT_CONNECTED.matcher(errors).find() ? Reply.UNREACHED : Reply.LOST;
      return new Reply(command, blocked ? Reply.BLOCKED : unblocked, "", errors);
    }
    // A signal, or timeout(1), may have ended it for any reason.
    boolean exited = exitStatus >= 0 && exitStatus < 128 && exitStatus != 124;
    if (hasAnswered || !(exited || inProfile)) {
      return new Reply(command, Reply.LOST, "", errors);
    }
    String cause =
        inProfile
            ? "the login shell did not get through its profile. In ~/.bash_profile or ~/.profile"
                + " there, let only an interactive shell prompt, exit or start another shell"
            : "the host's shell ended without running bash. Look at ~/.bashrc and the login"
                + " shell's profile there, and at StdinNull, SessionType and"
                + " ForkAfterAuthentication in your ssh configuration";
    return new Reply(command, exited ? Reply.BLOCKED : Reply.LOST, "", errors + "\n" + cause);
  }
}
