/** Podman and Docker command lines, and Dockerfiles. */
module dev.jobwright.podman {
  requires transitive dev.jobwright.core;
  requires static org.jspecify;

  exports dev.jobwright.podman;

  provides dev.jobwright.core.internal.container.ContainerProvider with
      dev.jobwright.podman.internal.run.PodmanProvider;
}
