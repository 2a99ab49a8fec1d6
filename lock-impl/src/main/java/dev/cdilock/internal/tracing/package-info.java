/** Reports each wait for a lock as an OpenTelemetry span. */
@NullMarked
package dev.cdilock.internal.tracing;

import org.jspecify.annotations.NullMarked;
