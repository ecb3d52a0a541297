package dev.jobwright.core.internal.local;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.Scheduler;
import java.util.List;
import java.util.Map;

/** This machine as a scheduler, and the shell target. */
public final class LocalProvider implements SchedulerProvider {
  private static final String TARGET = "shell";

  /** For the service loader. */
  public LocalProvider() {}

  @Override
  public String id() {
    return "local";
  }

  @Override
  public Map<String, Render<JobSpec>> jobTargets() {
    return Map.of(TARGET, LocalScript::render);
  }

  @Override
  public Map<String, Render<Workflow>> workflowTargets() {
    return Map.of(TARGET, WorkflowScript::render);
  }

  @Override
  public Scheduler connect(Site site, Templates templates, Host host) {
    return LocalScheduler.at(site).withTemplates(templates).via(host);
  }

  @Override
  public List<OutputTemplate> replaceableTemplates() {
    return List.of(LocalScript.LAYOUT.template());
  }

  @Override
  public Portability portability() {
    return Portability.NONE;
  }
}
