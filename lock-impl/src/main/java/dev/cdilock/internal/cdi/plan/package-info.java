/** Checks each {@code @Locked} once, at deployment, and works out the plan of its method. */
@NullMarked
package dev.cdilock.internal.cdi.plan;

import org.jspecify.annotations.NullMarked;
