/** The Gradle plugin {@code dev.jobwright}: its extension and its tasks. */
@NullMarked
package dev.jobwright.gradleplugin;

import org.jspecify.annotations.NullMarked;
