/** Reads a class path on this machine, and turns it into jars that are named by their content. */
@NullMarked
package dev.jobwright.core.internal.classpath;

import org.jspecify.annotations.NullMarked;
