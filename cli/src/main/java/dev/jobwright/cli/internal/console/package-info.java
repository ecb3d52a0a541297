/** The process itself: its streams, signals and exit statuses. */
@NullMarked
package dev.jobwright.cli.internal.console;

import org.jspecify.annotations.NullMarked;
