/** What the Maven and Gradle plugins do, with no type of either tool. Not API. */
@NullMarked
package dev.jobwright.plugincore.internal;

import org.jspecify.annotations.NullMarked;
