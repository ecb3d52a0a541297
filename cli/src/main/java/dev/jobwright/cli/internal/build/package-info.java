/** The {@code build} command, which runs a container engine. */
@NullMarked
package dev.jobwright.cli.internal.build;

import org.jspecify.annotations.NullMarked;
