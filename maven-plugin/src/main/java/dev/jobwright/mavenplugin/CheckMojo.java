package dev.jobwright.mavenplugin;

import dev.jobwright.plugincore.internal.Output;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.project.MavenProject;

/** Fails the build, with file and line, if a job file has an error. Writes nothing. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VALIDATE, threadSafe = true)
public final class CheckMojo extends JobFilesMojo {
  /** For Maven. */
  public CheckMojo() {}

  @Override
  void accept(List<Output> outputs) {
    getLog().info(outputs.size() + " rendering(s) have no error.");
  }

  /** None: a check runs nothing, and in its phase other modules may not have been built. */
  @Override
  List<String> dependencies(MavenProject of) {
    return List.of();
  }
}
