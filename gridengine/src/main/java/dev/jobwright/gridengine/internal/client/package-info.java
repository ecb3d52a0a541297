/** Runs Grid Engine's commands, and reads their replies. */
@NullMarked
package dev.jobwright.gridengine.internal.client;

import org.jspecify.annotations.NullMarked;
