/** The grammars of submit files and ClassAds. */
@NullMarked
package dev.jobwright.condor.internal.syntax;

import org.jspecify.annotations.NullMarked;
