/** The grammar of qsub's options in a script: reading and quoting. */
@NullMarked
package dev.jobwright.gridengine.internal.directive;

import org.jspecify.annotations.NullMarked;
