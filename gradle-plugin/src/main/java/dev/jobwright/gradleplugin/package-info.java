/**
 * The Gradle plugin {@code dev.jobwright}. Start at {@link
 * dev.jobwright.gradleplugin.JobwrightExtension}, the {@code jobwright} block of a build script.
 * Its tasks are {@link dev.jobwright.gradleplugin.JobwrightCheck} and {@link
 * dev.jobwright.gradleplugin.JobwrightGenerate}.
 */
@NullMarked
package dev.jobwright.gradleplugin;

import org.jspecify.annotations.NullMarked;
