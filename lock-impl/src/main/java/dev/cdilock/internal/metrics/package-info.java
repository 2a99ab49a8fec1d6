/** Reports waits, holds and outcomes to MicroProfile Metrics. */
@NullMarked
package dev.cdilock.internal.metrics;

import org.jspecify.annotations.NullMarked;
