package dev.jobwright.plugincore.internal;

/** A mistake in the job files or in the plugin's settings. The message is for the user. */
public final class BuildFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BuildFailure(String message) {
    super(message);
  }

  public BuildFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
