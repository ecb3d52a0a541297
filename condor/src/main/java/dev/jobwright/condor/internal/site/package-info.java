/** What a site adds to a job, and whether the job fits the site's slots. */
@NullMarked
package dev.jobwright.condor.internal.site;

import org.jspecify.annotations.NullMarked;
