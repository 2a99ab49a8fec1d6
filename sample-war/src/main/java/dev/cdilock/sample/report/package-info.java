/** A job that every node schedules and one node runs. */
@NullMarked
package dev.cdilock.sample.report;

import org.jspecify.annotations.NullMarked;
